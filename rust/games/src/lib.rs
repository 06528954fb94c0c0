//! The rules of each game: a folder each, and a line in [`each_game`].

pub mod chinese_ten;
pub mod two_seven_ten;
pub mod zhen_pai;
pub mod zi_pai;

pub use chinese_ten::ChineseTen;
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
        ]
    };
}
