//! A forfeit at Paohuzi costs about as much as a bad match, and a bot gains nothing by giving up
//! its bad positions.

use zipai_bots::Builtin;
use zipai_core::OptionValue::{Number, Text};
use zipai_core::cpu::Portable;
use zipai_core::{Game, Options, Progress, Rng, Seat, Seats, Seeded, View};
use zipai_games::Paohuzi;

const MATCHES: u64 = 150;
const ME: Seat = Seat::new(0);
/// With fewer matches than this, a mean is mostly luck.
const ENOUGH: usize = 15;

type Despair = fn(&Paohuzi, &View<Paohuzi>) -> bool;

/// Rules for when to give up.
const DESPAIRS: [(&str, Despair); 7] = [
    ("at once", |_, _| true),
    ("far behind", |game, view| {
        game.differences(&view.scores)[ME] < -4 * game.usual_value() as i32
    }),
    ("a rival is nearly out", |_, view| rival_is_nearly_out(view)),
    ("the last deal looks lost", |game, view| is_ending(game, view) && rival_is_nearly_out(view)),
    ("draws have raised the last deal", |game, view| is_ending(game, view) && view.table.draws > 0),
    ("ahead near the end", |game, view| {
        is_ending(game, view) && game.differences(&view.scores)[ME] > 0
    }),
    ("the last cards", |game, view| is_ending(game, view) && view.stock_size < 4),
];

fn rival_is_nearly_out(view: &View<Paohuzi>) -> bool {
    view.table.laid.0[1..].iter().any(|laid| laid.0.len() >= 4)
}

fn is_ending(game: &Paohuzi, view: &View<Paohuzi>) -> bool {
    let near_the_target = |&tally: &i32| game.target > 0 && tally + 20 >= game.target.into();
    view.deal + 1 == game.deals || view.scores.0.iter().any(near_the_target)
}

/// Plays `random` against experts. Returns its final score, and for each rule the score that it
/// would have had by giving up.
fn play(game: &Paohuzi, seed: u64) -> (i32, [Option<i32>; DESPAIRS.len()]) {
    let (mut position, mut rng) = (game.start(&mut Seeded(seed)), Rng::from_seed(seed));
    let mut fined = [None; DESPAIRS.len()];
    while !Paohuzi::progress(&position).over {
        let progress = Paohuzi::progress(&position);
        let view = View::new(game, &position, progress.player);
        for (score, (_, despairs)) in fined.iter_mut().zip(DESPAIRS) {
            if view.seat == ME && score.is_none() && despairs(game, &view) {
                *score = Some(game.forfeit_scores(progress, Seats::only(ME))[ME]);
            }
        }
        let bot = if view.seat == ME { Builtin::Random } else { Builtin::Expert };
        let action = bot.choose(game, &view.legal, || view, &mut rng, &|| false, Portable);
        game.apply(&mut position, action, &mut Seeded(seed));
    }
    (Paohuzi::progress(&position).scores[ME], fined)
}

#[test]
fn a_fine_is_the_size_of_a_bad_match_and_never_pays() {
    for preset in ["changde", "changde-full", "huaihua", "loudi"] {
        for players in [2, 3] {
            let given =
                [("preset".into(), Text(preset.into())), ("players".into(), Number(players))];
            let game: Paohuzi = Options::resolve(&given).unwrap().0;
            let matches: Vec<_> = (0..MATCHES).map(|seed| play(&game, seed)).collect();
            let worst = matches.iter().map(|&(score, _)| score).min().unwrap();
            let fine = game.forfeit_scores(&Progress::default(), Seats::only(ME))[ME];
            assert!(fine >= 2 * worst, "{preset} for {players}: {fine} against {worst}");
            for (rule, (name, _)) in DESPAIRS.iter().enumerate() {
                let gain = |(score, fined): &(i32, [Option<i32>; 7])| Some(fined[rule]? - score);
                let gains: Vec<_> = matches.iter().filter_map(gain).collect();
                let total: i32 = gains.iter().sum();
                assert!(
                    gains.len() < ENOUGH || total < 0,
                    "{preset} for {players}, {name}: {total}"
                );
            }
        }
    }
}
