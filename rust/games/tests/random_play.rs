//! Plays many more games than the Python tests have time for, with overflow and bounds checks on.

use zipai_core::cpu::Portable;
use zipai_core::{
    Game, Moves, OptionValue, Options, Record, Rng, Rules, Seat, Seeded, Setup, State, View,
    WrittenRecord,
};
use zipai_games::each_game;

/// Options drawn at random: each flag, and each number from those near 0 that the game accepts.
/// Also returns the number of cards that are removed from play.
fn random_game<G: Game>(rng: &mut Rng) -> (G, usize) {
    let (_, defaults) = Options::resolve::<G>(&[]).unwrap();
    let mut given = Rules::new();
    for (name, default) in defaults {
        let value = match default {
            _ if name == "preset" => {
                ["changde", "changde-full", "huaihua", "loudi"][rng.below(4) as usize].into()
            }
            _ if name == "deals" => OptionValue::Number((1 + rng.below(4)).into()),
            _ if name == "players" => OptionValue::Number((2 + rng.below(3)).into()),
            _ if name == "min_points" => OptionValue::Number(rng.below(16).into()),
            _ if name == "discard_wins" && rng.below(3) == 0 => "forced".into(),
            OptionValue::Flag(_) => OptionValue::Flag(rng.below(2) == 0),
            _ if name == "scoring" && rng.below(2) == 0 => OptionValue::Text("red".into()),
            _ => OptionValue::Number([rng.below(9), rng.below(100)][rng.below(2) as usize].into()),
        };
        given.push((name, value));
        if Options::resolve::<G>(&given).is_err() {
            given.pop();
        }
    }
    let (game, rules) = Options::resolve(&given).unwrap();
    match rules.iter().find(|(name, _)| name == "removed") {
        Some(&(_, OptionValue::Number(removed))) => (game, removed as usize),
        _ => (game, 0),
    }
}

fn check<G: Game>() {
    for seed in 0..3000 {
        let mut rng = Rng::from_seed(seed);
        let (game, removed): (G, _) = random_game(&mut rng);
        let mut position = game.start(&mut Seeded(seed));
        let mut moves_left = game.max_moves();
        while !G::progress(&position).over {
            moves_left = moves_left.checked_sub(1).expect("a game within max_moves");
            let legal = game.legal(&position);
            let n = rng.below(legal.count());
            let action = legal.nth(n, Portable);
            assert_eq!(legal.iter().nth(n as usize), Some(action), "{game:?}, seed {seed}");
            game.apply(&mut position, action, &mut Seeded(seed));
        }
        let view = View::new(&game, &position, Seat::new(0));
        let others = view.hand_sizes.0[1..].iter().sum::<u8>();
        assert_eq!(view.unseen(&game).len(), usize::from(others + view.stock_size) + removed);
        for seat in Seat::all(game.players()) {
            assert!(game.score_range().contains(&view.scores[seat]), "{game:?}, seed {seed}");
        }
    }
}

#[test]
fn random_games_end_whole_under_random_options() {
    each_game!(check);
}

fn check_samples<G: Setup>() {
    for seed in 0..400 {
        let mut rng = Rng::from_seed(seed);
        let (game, _): (G, _) = random_game(&mut rng);
        let mut state = State::new(game, seed);
        for _ in 0..200 {
            let view = state.view(state.progress().player);
            if view.over {
                break;
            }
            let sample = State::sample(game, &view, rng.below(u32::MAX).into()).unwrap();
            assert_eq!(sample.view(view.seat), view, "{game:?}, seed {seed}");
            if rng.below(20) == 0 {
                let record = Record::of(&sample, Rules::new()).to_json();
                let loaded = WrittenRecord::read(&record).unwrap().replay(game).unwrap();
                assert_eq!(Record::of(&loaded, Rules::new()), Record::of(&sample, Rules::new()));
                // Continue from the sample, so that sampled games are checked too.
                state = loaded;
            }
            state.apply(view.legal.nth(rng.below(view.legal.count()), Portable)).unwrap();
        }
    }
}

#[test]
fn samples_give_the_same_view_and_survive_a_record() {
    each_game!(check_samples);
}
