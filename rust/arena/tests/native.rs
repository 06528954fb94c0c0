//! The native loop plays as the hosted loop does, on any processor, and does not allocate.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use zipai_arena::{Fault, Guests, NativeShard, Player, Schedule, Shard, Tournament};
use zipai_bots::{Builtin, Playable};
use zipai_core::cpu::{Portable, Task, run_fastest};
use zipai_core::{Action, Error, Game, OptionValue, Options, Seat, State};
use zipai_games::each_game;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct NoGuests;

impl<G: Game> Guests<G> for NoGuests {
    type Error = Infallible;

    fn start(&mut self, _: usize, _: Seat, _: u64) -> Result<(), Infallible> {
        unreachable!()
    }

    fn choose(&mut self, _: usize, _: &State<G>) -> Result<Action, Infallible> {
        unreachable!()
    }

    fn finish(&mut self, _: usize, _: Seat, _: &State<G>) -> Result<(), Infallible> {
        unreachable!()
    }

    fn refused(&mut self, _: Error) -> Infallible {
        unreachable!()
    }

    fn begin(&mut self, _: u64) {}

    fn played_through(&mut self, _: usize, _: u64) {
        unreachable!()
    }

    fn stored(&mut self, _: &Shard) -> bool {
        true
    }

    fn fault(&mut self, _: Fault<Infallible>, _: &State<G>) -> Result<(), Infallible> {
        unreachable!()
    }
}

const BOTS: [Builtin; 5] =
    [Builtin::Random, Builtin::Greedy, Builtin::Random, Builtin::Greedy, Builtin::Random];
const BOARDS: u64 = 60;

/// The default game, and those that need the wild card or more deals than a board caches.
fn tournaments<G: Playable>() -> Vec<(G, Tournament)> {
    let option = |name: &str, value| vec![(name.to_owned(), value)];
    let choices = [
        vec![],
        option("wild", OptionValue::Flag(true)),
        option("rounds", OptionValue::Number(12)),
        option("target", OptionValue::Number(100)),
    ];
    let games = choices.iter().filter_map(|given| Options::resolve::<G>(given).ok());
    let schedule = |game: G| Schedule::new(BOTS.len(), game.players());
    let with = |game, fresh_deals| Tournament {
        seed: 1,
        schedule: schedule(game),
        fresh_deals,
        free_forfeits: false,
    };
    games.flat_map(|(game, _)| [false, true].map(|fresh| (game, with(game, fresh)))).collect()
}

fn task<'a, G: Playable>(
    game: G,
    tournament: &'a Tournament,
    bots: &'a [Builtin],
    shard: &'a mut Shard,
) -> NativeShard<'a, G> {
    NativeShard { game, tournament, bots, boards: 0..BOARDS, shard, stop: &|| false }
}

fn check_paths_agree<G: Playable>() {
    for (game, tournament) in tournaments::<G>() {
        let [mut hosted, mut portable, mut fastest] = [true; 3].map(Shard::new);
        let players = (&BOTS.map(Player::Builtin)[..], &mut NoGuests);
        let never = Instant::now() + Duration::from_secs(86_400);
        let games = BOARDS * tournament.schedule.games_per_board() as u64;
        let Ok(()) = tournament.play_hosted(game, players, 0..games, never, &mut hosted);
        task(game, &tournament, &BOTS, &mut portable).run(Portable);
        run_fastest(task(game, &tournament, &BOTS, &mut fastest));
        assert_eq!(hosted.games, games);
        assert!(portable == hosted && fastest == hosted, "{game:?}");
    }
}

#[test]
fn every_loop_and_instruction_set_makes_the_same_moves() {
    each_game!(check_paths_agree);
}

fn check_no_allocation<G: Playable>() {
    for (game, tournament) in tournaments::<G>() {
        // The first run builds the game's tables, and makes room for the output.
        let mut shard = Shard::new(false);
        run_fastest(task(game, &tournament, &BOTS, &mut shard));
        shard.outcomes.clear();
        let before = ALLOCATIONS.get();
        assert!(before > 0);
        run_fastest(task(game, &tournament, &BOTS, &mut shard));
        assert_eq!(ALLOCATIONS.get(), before);
    }
}

#[test]
fn native_play_never_allocates() {
    each_game!(check_no_allocation);
}
