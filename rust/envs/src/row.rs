//! One row of a vector environment: an endless series of games.

use zipai_bots::{Builtin, Playable, Stop};
use zipai_core::cpu::Cpu;
use zipai_core::{Action, PerSeat, Rng, Seat, Seeded, Stream, View};

/// What all rows share.
pub(crate) struct Setting<G> {
    pub game: G,
    pub seed: u64,
    /// In seat order, starting at the learner's left. If empty, the caller plays every seat.
    pub opponents: Vec<Builtin>,
}

pub(crate) struct Row<G: Playable> {
    number: u16,
    /// How many games this row began before this one.
    pub episode: u64,
    pub seed: u64,
    learner: Seat,
    pub position: G::Position,
    /// The legal moves of the decision that was last shown to the caller.
    pub legal: G::Moves,
    pub history: Vec<Action>,
    rngs: PerSeat<Rng>,
}

impl<G: Playable> Row<G> {
    /// A game as dealt, before any opponent has moved.
    pub fn new(setting: &Setting<G>, number: u16, episode: u64) -> Self {
        let seed = Stream::Episode { row: number, episode }.seed(setting.seed);
        let position = setting.game.start(&mut Seeded(seed));
        Row {
            number,
            episode,
            seed,
            learner: Seat::new(((u64::from(number) + episode) % setting.players() as u64) as usize),
            position,
            legal: G::Moves::default(),
            history: Vec::new(),
            // As in a single game with this seed.
            rngs: PerSeat::from_fn(|seat| Rng::new(seed, Stream::Bot { seating: 0, seat })),
        }
    }

    /// Deals the next game, and reuses the history's allocation.
    pub fn deal_next(&mut self, setting: &Setting<G>) {
        let mut history = std::mem::take(&mut self.history);
        history.clear();
        *self = Row { history, ..Row::new(setting, self.number, self.episode + 1) };
    }

    #[inline(always)]
    pub fn apply(&mut self, game: &G, action: Action) {
        game.apply(&mut self.position, action, &mut Seeded(self.seed));
        self.history.push(action);
    }

    /// Lets the opponents move. True if the caller is then to decide, false if the game is over.
    #[inline(always)]
    pub fn reach_decision(&mut self, setting: &Setting<G>, stop: Stop, cpu: impl Cpu) -> bool {
        let game = &setting.game;
        while !G::progress(&self.position).over {
            let seat = G::progress(&self.position).player;
            if setting.opponents.is_empty() || seat == self.learner {
                return true;
            }
            let place = (seat.index() + setting.players() - self.learner.index()) % game.players();
            let action = setting.opponents[place - 1].choose(
                game,
                &game.legal(&self.position),
                #[inline(always)]
                || View::new(game, &self.position, seat),
                &mut self.rngs[seat],
                stop,
                cpu,
            );
            self.apply(game, action);
        }
        false
    }

    /// The view of the player to move.
    #[inline(always)]
    pub fn view(&self, game: &G) -> View<G> {
        View::new(game, &self.position, G::progress(&self.position).player)
    }
}

impl<G: Playable> Setting<G> {
    #[inline(always)]
    pub fn players(&self) -> usize {
        self.game.players()
    }
}
