//! The native loop against its plainer twins, and its promise not to allocate.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::convert::Infallible;

use zipai_arena::{Guests, NativeShard, Player, Tally, Tournament};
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

    fn refused(&mut self, _: usize, _: Seat, _: Error) -> Infallible {
        unreachable!()
    }
}

const BOTS: [Builtin; 5] =
    [Builtin::Random, Builtin::Greedy, Builtin::Random, Builtin::Greedy, Builtin::Random];
const BOARDS: u64 = 60;

/// The default game, and those that need the wild card or more deals than a board keeps.
fn tournaments<G: Playable>() -> Vec<Tournament<G>> {
    let option = |name: &str, value| vec![(name.to_owned(), value)];
    let choices = [
        vec![],
        option("wild", OptionValue::Flag(true)),
        option("rounds", OptionValue::Number(12)),
        option("target", OptionValue::Number(100)),
    ];
    let games = choices.iter().filter_map(|given| Options::resolve::<G>(given).ok());
    games.map(|(game, _)| Tournament::new(game, BOTS.len(), 1)).collect()
}

fn shard<'a, G: Playable>(
    tournament: &'a Tournament<G>,
    tally: &'a mut Tally,
) -> NativeShard<'a, G> {
    NativeShard { tournament, bots: &BOTS, boards: 0..BOARDS, tally }
}

fn check_paths_agree<G: Playable>() {
    for tournament in tournaments::<G>() {
        let players = BOTS.map(Player::Builtin);
        let Ok(hosted) = tournament.play_hosted(&players, &mut NoGuests, 0..BOARDS, |_| Ok(()));
        assert_eq!(hosted.boards, BOARDS);

        let mut portable = Tally::new(tournament.schedule());
        shard(&tournament, &mut portable).run(Portable);
        assert_eq!(portable, hosted);

        let threaded = tournament.play_native(&BOTS, 0..BOARDS, 3, |_| std::io::Result::Ok(()));
        assert_eq!(threaded.unwrap(), hosted);
    }
}

#[test]
fn every_loop_and_instruction_set_gives_the_same_tally() {
    each_game!(check_paths_agree);
}

fn check_no_allocation<G: Playable>() {
    for tournament in tournaments::<G>() {
        let mut tally = Tally::new(tournament.schedule());
        // The first games build the game's tables.
        run_fastest(shard(&tournament, &mut tally));
        let before = ALLOCATIONS.get();
        assert!(before > 0);
        run_fastest(shard(&tournament, &mut tally));
        assert_eq!(ALLOCATIONS.get(), before);
    }
}

#[test]
fn native_play_never_allocates() {
    each_game!(check_no_allocation);
}
