//! The rules of each game. Each has a folder, and a line in [`each_game`].
//!
//! ```
//! use zipai_core::{Error, Game, Options, State};
//! use zipai_games::TwoSevenTen;
//!
//! let (game, _) = Options::resolve::<TwoSevenTen>(&[("target".into(), 21.into())])?;
//! let mut state = State::new(game, 7);
//! let draw = TwoSevenTen::actions().read("Draw")?;
//! state.apply(draw)?;
//!
//! let Err(Error::IllegalMove(refusal)) = state.apply(draw) else { panic!("drew twice") };
//! assert_eq!(refusal.reason.code(), "already_taken");
//! # Ok::<(), Error>(())
//! ```

/// Implements an operator for a set of cards that is one word of bits.
macro_rules! set_operator {
    ($set:ident, $operator:ident, $method:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl $operator for $set {
            type Output = $set;

            #[inline(always)]
            fn $method(self, other: $set) -> $set {
                let ($left, $right) = (self.0, other.0);
                $set($bits)
            }
        }
    };
}

/// Implements the accessors of [`zipai_core::Game`] for a position with a `progress` and a `stock`,
/// and a hand with `iter`.
macro_rules! accessors {
    () => {
        #[inline(always)]
        fn progress(position: &Self::Position) -> &Progress {
            &position.progress
        }

        #[inline(always)]
        fn stock(position: &Self::Position) -> &zipai_core::Stock {
            &position.stock
        }

        fn stock_mut(position: &mut Self::Position) -> &mut zipai_core::Stock {
            &mut position.stock
        }

        fn hand_cards(hand: &Self::Hand) -> Vec<Card> {
            hand.iter().collect()
        }
    };
}

pub mod chinese_ten;
pub mod paohuzi;
pub mod two_seven_ten;
pub mod zhen_pai;
pub mod zi_pai;

pub use chinese_ten::ChineseTen;
pub use paohuzi::Paohuzi;
pub use two_seven_ten::TwoSevenTen;
pub use zhen_pai::ZhenPai;

/// The registry: calls a generic function once for each game, and gives an array of the results.
#[macro_export]
macro_rules! each_game {
    ($function:ident) => {
        [
            $function::<$crate::ChineseTen>(),
            $function::<$crate::TwoSevenTen>(),
            $function::<$crate::ZhenPai>(),
            $function::<$crate::Paohuzi>(),
        ]
    };
}
