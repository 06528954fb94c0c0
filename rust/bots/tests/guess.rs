//! The worlds that search plays in.

use zipai_bots::{Builtin, Expert};
use zipai_core::cpu::Portable;
use zipai_core::{Game, Options, Rng, Seeded, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Position, loners};
use zipai_games::zi_pai::PLAYERS;

#[test]
fn a_paohuzi_guess_gives_the_same_view_and_tidier_hands_than_a_sample() {
    let game: Paohuzi = Options::resolve(&[]).unwrap().0;
    let (mut rng, mut guessed, mut sampled) = (Rng::from_seed(1), 0, 0);
    for seed in 0..100 {
        let mut position = game.start(&mut Seeded(seed));
        while !Paohuzi::progress(&position).over {
            let view = View::new(&game, &position, Paohuzi::progress(&position).player);
            let next = view.seat.left(PLAYERS);
            let untidy = |world: &Position| loners(&Paohuzi::hand(world, next)).count();
            let world = game.guess(&view, &mut rng).unwrap();
            assert_eq!(View::new(&game, &world, view.seat), view, "seed {seed}");
            let hand = Paohuzi::hand(&world, next);
            assert!((hand.at_least(2) & view.table.dead(next)).is_empty(), "seed {seed}");
            guessed += untidy(&world);
            sampled += untidy(&zipai_core::Setup::sample(&game, &view, &mut rng).unwrap());
            let action =
                Builtin::Expert.choose(&game, &view.legal, || view, &mut rng, &|| false, Portable);
            game.apply(&mut position, action, &mut Seeded(seed));
        }
    }
    assert!(2 * guessed < sampled, "{guessed} against {sampled}");
}
