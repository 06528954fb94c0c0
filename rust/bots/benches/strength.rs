//! The strength table of `docs/strength.md`: `make strength`, or for a rough look at one game,
//! `make strength STRENGTH="zhen-pai 0.1"`. The figures do not depend on the machine.

use std::sync::atomic::{AtomicU64, Ordering};

use zipai_bots::{Builtin, DEFAULT_ITERATIONS, Ending, FINENESS, Luck, Playable, play_out};
use zipai_core::cpu::Portable;
use zipai_core::{Action, Moves, Options, PAYOFF_UNIT, Rng, Seat, Seeded, Stream, View};
use zipai_games::each_game;

/// No bot was tuned on the boards of this seed.
const SEED: u64 = 2710;

#[derive(Clone, Copy, PartialEq)]
enum Hero {
    Fair(Builtin),
    /// Sees every hand and the order of the stock, and plays out each move in the real game.
    SeesAll,
}

impl Hero {
    fn searches(self) -> bool {
        matches!(self, Hero::Fair(bot) if bot.searches())
    }
}

/// The hero (the bot being measured), the bot in all other seats, and the number of boards.
fn matches<G: Playable>() -> [(Hero, Builtin, u64); 7] {
    let search = |iterations: u32| {
        Hero::Fair(Builtin::Ismcts { iterations: Some(iterations / G::PLAYOUT_COST) })
    };
    [
        (Hero::Fair(Builtin::Greedy), Builtin::Random, 200_000),
        (Hero::Fair(Builtin::Expert), Builtin::Random, 200_000),
        (Hero::Fair(Builtin::Expert), Builtin::Greedy, 50_000),
        (Hero::SeesAll, Builtin::Expert, 3000),
        (search(DEFAULT_ITERATIONS), Builtin::Expert, 700),
        (search(DEFAULT_ITERATIONS / 10), Builtin::Expert, 1000),
        (search(10 * DEFAULT_ITERATIONS), Builtin::Expert, 50),
    ]
}

fn main() {
    each_game!(report);
}

fn report<G: Playable>() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let (shares, names): (Vec<_>, Vec<_>) =
        words.iter().partition(|word| word.parse::<f64>().is_ok());
    if !names.is_empty() && !names.iter().any(|name| *name == G::ABOUT.name) {
        return;
    }
    let share: f64 = shares.iter().filter_map(|word| word.parse::<f64>().ok()).product();
    let game: G = Options::resolve(&[]).expect("the default rules").0;
    let (scale, even, unit) = if G::PLAYS_FOR_SCORE {
        (1.0, 0.0, "mean score")
    } else {
        (100.0, 1.0 / game.players() as f64, "win rate in %")
    };
    println!("{}: {unit}, with its 95% interval; even is {:.2}", G::ABOUT.title, scale * even);
    for (hero, others, boards) in matches::<G>() {
        let boards = ((boards as f64 * share
            / f64::from(if hero.searches() { 1 } else { G::PLAYOUT_COST }))
            as u64)
            .max(2);
        let results = in_parallel(boards, |board| play_board(&game, hero, others, board));
        let name = match hero {
            Hero::Fair(bot) => bot.to_string(),
            Hero::SeesAll => "seeing all cards".into(),
        };
        let (label, games) = (format!("{name} against {others}"), boards * game.players() as u64);
        print!(
            "  {label:40}{games:>7} games  {}",
            interval(results.iter().map(|[result, _]| scale * result))
        );
        if hero.searches() {
            print!(
                "  without luck {}",
                interval(results.iter().map(|[_, gain]| scale * (even + gain)))
            );
        }
        println!();
    }
}

fn interval(values: impl ExactSizeIterator<Item = f64> + Clone) -> String {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    let variance = values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:5.2} ± {:.2}", 1.96 * (variance / count).sqrt())
}

fn in_parallel<T: Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let next = AtomicU64::new(0);
    let share = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.take_while(|&number| number < count).map(|number| (number, work(number))).collect()
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut done: Vec<(u64, T)> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..threads).map(|_| scope.spawn(share)).collect();
        threads
            .into_iter()
            .flat_map(|thread| -> Vec<_> { thread.join().expect("no panic") })
            .collect()
    });
    done.sort_by_key(|&(number, _)| number);
    done.into_iter().map(|(_, result)| result).collect()
}

/// The hero takes each seat once. Returns its mean result, and the mean sum of what a search's
/// moves gained over `expert`'s. Among experts, that sum's expectation is exactly its lead over
/// an even share.
fn play_board<G: Playable>(game: &G, hero: Hero, others: Builtin, board: u64) -> [f64; 2] {
    let seed = Stream::Board(board).seed(SEED);
    let (mut result, mut gain) = (0.0, 0.0);
    for me in Seat::all(game.players()) {
        let mut rng = Rng::new(seed, Stream::Bot { seating: 0, seat: me });
        let (mut position, mut history) = (game.start(&mut Seeded(seed)), Vec::new());
        while !G::progress(&position).over {
            let action = match hero {
                _ if G::progress(&position).player != me => {
                    choose(game, &position, others, &mut rng)
                }
                Hero::SeesAll => cheat(game, &position, &mut rng),
                Hero::Fair(bot) => choose(game, &position, bot, &mut rng),
            };
            game.apply(&mut position, action, &mut Seeded(seed));
            history.push(action);
        }
        result += outcome(game, &position, me);
        if hero.searches() {
            gain += gain_over_expert(game, seed, &history, me);
        }
    }
    [result, gain].map(|sum| sum / game.players() as f64)
}

fn choose<G: Playable>(game: &G, position: &G::Position, bot: Builtin, rng: &mut Rng) -> Action {
    let view = || View::new(game, position, G::progress(position).player);
    bot.choose(game, &game.legal(position), view, rng, &|| false, Portable)
}

fn cheat<G: Playable>(game: &G, position: &G::Position, rng: &mut Rng) -> Action {
    let (legal, usual) = (game.legal(position), choose(game, position, Builtin::Expert, rng));
    if legal.count() == 1 {
        return usual;
    }
    let valued = |action| (play_out(game, position, action, Portable).value::<G>(), action);
    let better = |best: (f32, _), other: (f32, _)| if other.0 > best.0 { other } else { best };
    legal.iter().map(valued).fold(valued(usual), better).1
}

fn outcome<G: Playable>(game: &G, position: &G::Position, seat: Seat) -> f64 {
    let progress = G::progress(position);
    let win = progress.winners.payoffs(game.players())[seat] as f32 / PAYOFF_UNIT as f32;
    Ending { win, score: progress.scores[seat] as f32 }.value::<G>().into()
}

/// What the seat's moves gained over `expert`'s. It does not use the search's own estimates.
fn gain_over_expert<G: Playable>(game: &G, seed: u64, history: &[Action], seat: Seat) -> f64 {
    let gains = Luck::new(*game, &|| false).gains(seed, history, None).expect("a finished game");
    let win = gains.payoffs[seat] as f32 / PAYOFF_UNIT as f32;
    let gain = Ending { win, score: gains.scores[seat] as f32 };
    f64::from(gain.value::<G>()) / f64::from(FINENESS)
}
