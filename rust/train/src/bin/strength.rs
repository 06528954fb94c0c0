//! The tables of `docs/reference/strength.md`: `make strength`. To print only the lines with
//! certain words, on a share of the boards: `make strength STRENGTH="zhen-pai master 0.1"`.

use zipai_bots::Builtin::{self, Expert, Greedy, Master, Random};
use zipai_bots::{Playable, Playout};
use zipai_core::cpu::Portable;
use zipai_core::{Action, Moves, Rng};
use zipai_games::{ChineseTen, Paohuzi, TwoSevenTen, ZhenPai};
use zipai_train::table;
use zipai_train::trial::{choose, measure, over_boards, play_board};

/// No bot was trained or tuned on the boards of this seed.
const SEED: u64 = 2710;
/// The orders of the stock in which a search's move is compared with `master`'s.
const ORDERS: u32 = 24;

/// House rules that no training saw.
const HOUSE_RULES: &str =
    "min_points=12,bonuses=self: plus 2; red 0: fan 6; red 3-4: fan 2; red 11+: fan 3";

#[derive(Clone, Copy)]
enum Trial {
    /// A challenger, and the bot in all other seats.
    Fair(Builtin, Builtin),
    /// The challenger sees every hand and the order of the stock, among experts.
    SeesAll,
    /// What `ismcts` gains over `master`, among experts.
    Search,
}

fn main() {
    let usual = |boards: u64| {
        [
            (Trial::Fair(Greedy, Random), 200 * boards),
            (Trial::Fair(Expert, Random), 200 * boards),
            (Trial::Fair(Expert, Greedy), 50 * boards),
            (Trial::SeesAll, 3 * boards),
        ]
    };
    let master = |boards| [(Trial::Fair(Master, Expert), boards)];

    report::<ChineseTen>("", &usual(1000));
    report::<ChineseTen>("", &[master(100_000)[0], (Trial::Search, 2400)]);
    for options in ["players=3", "players=2"] {
        report::<ChineseTen>(options, &master(40_000));
    }
    report::<TwoSevenTen>("", &usual(1000));
    report::<TwoSevenTen>("", &[(Trial::Search, 700)]);
    report::<ZhenPai>("", &usual(1000));
    report::<ZhenPai>("", &[master(400_000)[0], (Trial::Search, 8000)]);
    for options in ["wild=true", "pure_pairs=8", "pure_pairs=0"] {
        report::<ZhenPai>(options, &master(40_000));
    }
    report::<Paohuzi>("", &usual(100));
    report::<Paohuzi>("", &[master(100_000)[0], (Trial::Search, 1200)]);
    for options in ["players=2", "discard_wins=true", HOUSE_RULES] {
        report::<Paohuzi>(options, &master(15_000));
    }
    for preset in ["changde-full", "huaihua", "loudi"] {
        for players in [3, 2] {
            report::<Paohuzi>(&format!("preset={preset},players={players}"), &master(3000));
        }
    }
}

fn report<G: Playable>(options: &str, trials: &[(Trial, u64)]) {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let share: f64 = words.iter().filter_map(|word| word.parse::<f64>().ok()).product();
    let game: G = table(options);
    for &(trial, boards) in trials {
        let name = match trial {
            Trial::Fair(challenger, others) => format!("{challenger} against {others}"),
            Trial::SeesAll => "seeing all cards against expert".into(),
            Trial::Search => "lead of ismcts".into(),
        };
        let rules = if options.is_empty() { "default" } else { options };
        let label = format!("{} ({rules}): {name}", G::ABOUT.name);
        if !words.iter().all(|word| word.parse::<f64>().is_ok() || label.contains(word)) {
            continue;
        }
        let boards = ((boards as f64 * share) as u64).max(2);
        let result = over_boards(boards, SEED, |seed| match trial {
            Trial::Fair(challenger, others) => play_board(&game, seed, others, |position, rng| {
                choose(&game, position, challenger, rng)
            }),
            Trial::SeesAll => {
                play_board(&game, seed, Expert, |position, rng| cheat(&game, position, rng))
            }
            Trial::Search => lead_of_search(&game, seed),
        });
        let (mean, margin, what) = (result.mean, result.margin, measure(&game).0);
        println!("{label:<72} {boards:>7} boards  {mean:7.3} ± {margin:.3}  {what}");
    }
}

/// Plays out each move in the real game.
fn cheat<G: Playable>(game: &G, position: &G::Position, rng: &mut Rng) -> Action {
    let play = |action| Playout::EXPERTS.play(game, position, action, Portable);
    let valued = |action| (play(action).value(G::PLAYS_FOR_SCORE), action);
    let better = |best: (f32, _), other: (f32, _)| if other.0 > best.0 { other } else { best };
    game.legal(position)
        .iter()
        .map(valued)
        .fold(valued(choose(game, position, Expert, rng)), better)
        .1
}

/// Sums what each move of `ismcts` gains over `master`'s, if `master` plays on from there. On
/// average that is exactly its lead. The gains are measured with the real hands and new orders of
/// the stock, so they do not depend on the search's own estimates.
fn lead_of_search<G: Playable>(game: &G, seed: u64) -> f64 {
    let (playout, mut gains) = (Playout::strongest(game, G::PLAYS_FOR_SCORE).to_the_end(), 0.0);
    play_board(game, seed, Expert, |position, rng| {
        let [searched, usual] =
            [Builtin::ISMCTS, Master].map(|bot| choose(game, position, bot, rng));
        for _ in 0..if searched == usual { 0 } else { ORDERS } {
            let mut world = *position;
            G::stock_mut(&mut world).reshuffle(rng);
            let value =
                |action| playout.play(game, &world, action, Portable).value(G::PLAYS_FOR_SCORE);
            gains += f64::from(value(searched) - value(usual)) / f64::from(ORDERS);
        }
        searched
    });
    gains / game.players() as f64 * if G::PLAYS_FOR_SCORE { 1.0 } else { 100.0 }
}
