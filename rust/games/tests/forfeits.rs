//! Paohuzi's fines for a forfeit, and the range of scores that must hold them.

use zipai_core::cpu::Portable;
use zipai_core::{Game, Moves, OptionValue, Options, Progress, Rng, Seat, Seats, Seeded};
use zipai_games::Paohuzi;

fn game(given: &[(&str, OptionValue)]) -> Paohuzi {
    let given: Vec<_> =
        given.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
    Options::resolve(&given).unwrap().0
}

#[test]
fn the_default_keeps_its_fine_and_its_range() {
    let scores = game(&[]).forfeit_scores(&Progress::default(), Seats::only(Seat::new(0)));
    assert_eq!((scores.0, game(&[]).score_range()), ([-12, 6, 6, 0], -105..=210));
}

#[test]
fn a_forfeit_costs_its_seats_pays_the_others_and_stays_in_range() {
    let tables =
        ["changde", "changde-full", "huaihua", "loudi"].map(|name| ("preset", name.into()));
    let houses = ["points 0+: cap 1", "draws 1+: times 1000+", "last: times 1000; red 0+: fan 999"];
    for rule in tables.into_iter().chain(houses.map(|text| ("bonuses", text.into()))) {
        for (players, target, seed) in [(2, 0, 1), (3, 0, 2), (2, 30, 3), (3, 100, 4), (3, 0, 5)] {
            let more = [("players", players), ("target", target), ("deals", 6), ("min_points", 6)];
            let more = more.map(|(name, number): (_, u16)| (name, number.into()));
            let game = game(&[&more[..], std::slice::from_ref(&rule)].concat());
            let (mut position, mut rng) = (game.start(&mut Seeded(seed)), Rng::from_seed(seed));
            while !Paohuzi::progress(&position).over {
                let progress = Paohuzi::progress(&position);
                let at_fault = Seats::from_bits(1 + rng.below((1 << players) - 2) as u8);
                let (now, fined) =
                    (game.final_scores(&progress.scores), game.forfeit_scores(progress, at_fault));
                assert_eq!(fined.0.iter().sum::<i32>(), 0);
                for seat in Seat::all(players.into()) {
                    assert_eq!(fined[seat] < now[seat], at_fault.contains(seat), "{game:?}");
                    assert!(game.score_range().contains(&fined[seat]), "{game:?}");
                }
                let legal = game.legal(&position);
                let action = legal.nth(rng.below(legal.count()), Portable);
                game.apply(&mut position, action, &mut Seeded(seed));
            }
        }
    }
}
