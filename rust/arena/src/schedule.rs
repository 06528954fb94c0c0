//! Who plays each board, and in which seats.

use zipai_core::{PerSeat, Pile, Rng, Seat, Stream};

pub const MAX_BOTS: usize = 64;

/// Line-ups repeat in periods of this many boards for each bot. At the end of a period, all bots
/// have played equally often.
const PERIOD_PER_BOT: usize = 64;

/// The bots that share a board.
pub(crate) type LineUp = Pile<u8, MAX_BOTS>;

/// The bot in each seat.
pub type Seating = PerSeat<u8>;

/// The line-up and the seatings of every board.
///
/// ```
/// // Two bots in three seats play every seating in which both of them sit.
/// let schedule = zipai_arena::Schedule::new(2, 3);
/// assert_eq!(schedule.games_per_board(), 6);
/// assert_eq!(schedule.seating(0).0[..3], [0, 0, 1]);
/// ```
pub struct Schedule {
    pub(crate) bots: usize,
    pub(crate) players: usize,
    /// Whether the last bot is a champion, which fills every seat but one in every game.
    pub(crate) has_champion: bool,
    /// One period of line-ups.
    line_ups: Vec<LineUp>,
    /// Every way to seat a line-up. Each seat holds an index into the line-up, called a place.
    pub(crate) arrangements: Vec<Seating>,
}

impl Schedule {
    pub fn new(bots: usize, players: usize) -> Schedule {
        assert!((1..=MAX_BOTS).contains(&bots));
        let line_ups = if bots > players {
            balanced_line_ups(bots, players)
        } else {
            vec![(0..bots as u8).collect()]
        };
        let arrangements = arrangements(bots.min(players), players);
        Schedule { bots, players, has_champion: false, line_ups, arrangements }
    }

    /// The last bot is the champion. On every board, each other bot takes each seat once, alone at
    /// a table of champions.
    ///
    /// ```
    /// let schedule = zipai_arena::Schedule::against(3, 3);
    /// assert_eq!(schedule.games_per_board(), 6);
    /// assert_eq!(schedule.seating(4).0[..3], [2, 1, 2]);
    /// ```
    pub fn against(bots: usize, players: usize) -> Schedule {
        assert!((2..=MAX_BOTS).contains(&bots));
        let champion = bots as u8 - 1;
        let seating = |challenger, own| {
            let mut seating = Seating::default();
            for seat in Seat::all(players) {
                seating[seat] = if seat == own { challenger } else { champion };
            }
            seating
        };
        let arrangements = (0..champion)
            .flat_map(|challenger| Seat::all(players).map(move |own| seating(challenger, own)))
            .collect();
        let line_ups = vec![(0..=champion).collect()];
        Schedule { bots, players, has_champion: true, line_ups, arrangements }
    }

    pub fn games_per_board(&self) -> usize {
        self.arrangements.len()
    }

    /// How many of a board's games each of its bots plays, except a champion.
    pub fn games_per_bot(&self) -> usize {
        if self.has_champion { self.players } else { self.games_per_board() }
    }

    /// How many seats a bot fills in those games.
    pub fn seats_per_board(&self) -> usize {
        if self.has_champion {
            return self.players;
        }
        self.games_per_board() * self.players / self.places()
    }

    /// What selects the bots' random numbers in the seating with this index. All challengers get
    /// the same ones, so that a bot's games do not depend on who else is listed.
    #[inline(always)]
    pub(crate) fn variation(&self, seating: usize) -> usize {
        if self.has_champion { seating % self.players } else { seating }
    }

    /// How many bots share a board.
    pub(crate) fn places(&self) -> usize {
        self.line_ups[0].len()
    }

    #[inline(always)]
    pub(crate) fn line_up(&self, board: u64) -> LineUp {
        if self.line_ups.len() == 1 { self.line_ups[0] } else { self.rotating_line_up(board) }
    }

    /// Each period permutes the bots, so that a small imbalance within one period does not add up.
    fn rotating_line_up(&self, board: u64) -> LineUp {
        let period = self.line_ups.len() as u64;
        let mut names: Pile<u8, MAX_BOTS> = (0..self.bots as u8).collect();
        Rng::new(0, Stream::LineUps(board / period)).shuffle(&mut names);
        let line_up = &self.line_ups[(board % period) as usize];
        line_up.iter().map(|&bot| names[usize::from(bot)]).collect()
    }

    /// Who sits where in one game of the tournament.
    pub fn seating(&self, game: u64) -> Seating {
        let per_board = self.games_per_board() as u64;
        self.seatings(game / per_board).nth((game % per_board) as usize).expect("a seating")
    }

    /// The seating of each game of a board.
    #[inline(always)]
    pub fn seatings(&self, board: u64) -> impl Iterator<Item = Seating> {
        let line_up = self.line_up(board);
        let seat = move |places: &Seating| PerSeat(places.0.map(|at| line_up[usize::from(at)]));
        self.arrangements.iter().map(seat)
    }
}

/// Every way to fill the seats in which each of the bots sits at least once.
fn arrangements(bots: usize, players: usize) -> Vec<Seating> {
    let digits = |number: usize| {
        let mut seating = Seating::default();
        for seat in Seat::all(players) {
            seating[seat] = (number / bots.pow((players - 1 - seat.index()) as u32) % bots) as u8;
        }
        seating
    };
    let seats_all =
        |seating: &Seating| (0..bots as u8).all(|bot| seating.0[..players].contains(&bot));
    (0..bots.pow(players as u32)).map(digits).filter(seats_all).collect()
}

/// Fills each place with a bot that has played least, and among those with the one that has met the
/// rest of the line-up least. No bot is ever more than one board ahead of another.
fn balanced_line_ups(bots: usize, players: usize) -> Vec<LineUp> {
    let mut played = vec![0u32; bots];
    let mut met = vec![vec![0u32; bots]; bots];
    let (mut order, mut rng) = (Vec::from_iter(0..bots), Rng::from_seed(0));
    let next_line_up = |_| {
        // If ties were broken in a fixed order, some pairs would always play together.
        rng.shuffle(&mut order);
        let mut line_up: Vec<usize> = Vec::new();
        for _ in 0..players {
            let meetings =
                |bot: usize| line_up.iter().map(|&other| met[bot][other].pow(2)).sum::<u32>();
            let waiting = order.iter().copied().filter(|bot| !line_up.contains(bot));
            let bot = waiting.min_by_key(|&bot| (played[bot], meetings(bot))).expect("a spare bot");
            for &other in &line_up {
                met[bot][other] += 1;
                met[other][bot] += 1;
            }
            played[bot] += 1;
            line_up.push(bot);
        }
        line_up.into_iter().map(|bot| bot as u8).collect()
    };
    (0..bots * PERIOD_PER_BOT).map(next_line_up).collect()
}
