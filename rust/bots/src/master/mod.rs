//! `master` plays the move after which a small network expects the most. The networks were trained
//! by playing, in the crate `zipai-train`, which is why much of this module is public.
//!
//! A *guess* network estimates the hidden cards from the view. The *value* network gets that guess
//! and the hand after a move, and forecasts how the deal ends. Both compute in integers, and the
//! rest uses only `+ - * /` and square roots, so the moves are the same on every machine.

pub mod chinese_ten;
mod inputs;
mod judge;
mod kernels;
mod network;
pub mod paohuzi;
pub mod zhen_pai;

use zipai_core::cpu::{Cpu, Task, run_fastest};
use zipai_core::{Action, Card, View};

pub use crate::expert::exp;
use crate::{Ending, Expert};
pub use inputs::{Input, Inputs, ONE};
pub(crate) use judge::weigh;
pub use judge::{Judge, Master};
pub use kernels::{BLOCK, WIDTH};
use network::Shared;
pub use network::{Network, Shape, WEIGHT_BITS};

/// How a deal is expected to end. Each game says what the numbers are; all are plain averages.
pub type Forecast = [f32; 4];

pub struct Networks {
    pub value: Network,
    pub guess: Network,
}

impl Networks {
    /// Reads the weights of the value network, and then those of the guess network.
    pub fn new<G: Trained>(bytes: &[u8]) -> Networks {
        let (value, guess) = bytes.split_at(2 * G::VALUE.weights());
        Networks { value: Network::new(G::VALUE, value), guess: Network::new(G::GUESS, guess) }
    }
}

/// One way in which a move may turn out. The move is worth as much as the best of its ratings.
pub struct Rating<'a> {
    pub action: Action,
    pub forecast: Forecast,
    /// The part of the forecast that does not come from the network.
    pub known: Forecast,
    /// What the value network was told. Empty if the forecast needs no network, or if it is for a
    /// choice that the seat makes next, with nothing happening in between.
    pub inputs: &'a [Input],
}

impl Rating<'_> {
    /// A rating that needs no network.
    #[inline(always)]
    fn certain(action: Action, forecast: Forecast) -> Self {
        Rating { action, forecast, known: [0.0; 4], inputs: &[] }
    }
}

/// A game for which networks were trained.
pub trait Trained: Expert {
    const VALUE: Shape;
    const GUESS: Shape;
    /// The typical error in the difference between two moves' worths, where it matters: among moves
    /// that are nearly equal. It is a share of [`Trained::scale`].
    const DOUBT: f32;
    /// With more cards than this in the stock, a playout trusts the forecast instead of going on.
    const LAST_CARDS: u8;

    /// Calls `rated` at least once for each legal move that could be the best.
    fn rate(&self, view: &View<Self>, networks: &Networks, rated: &mut dyn FnMut(Rating)) {
        run_fastest(Decision { game: self, view, networks, rated });
    }

    /// The work of [`Trained::rate`]. It must be inlined, to get the faster instructions.
    fn rate_inlined(&self, view: &View<Self>, networks: &Networks, rated: &mut dyn FnMut(Rating));

    /// The number that `master` makes as large as it can: its chance to win, or in a game that is
    /// played for score, what it expects to gain in this deal.
    fn worth(&self, view: &View<Self>, forecast: &Forecast) -> f32;

    /// The size of an ordinary worth.
    fn scale(&self) -> f32 {
        1.0
    }

    /// Whether the forecasts for this view are good enough to end a playout. Forecasts that are all
    /// too high or too low can still put the moves in the right order.
    fn is_forecast(&self, _view: &View<Self>) -> bool {
        true
    }

    /// The forecast in the terms of a playout.
    fn ending(&self, view: &View<Self>, forecast: &Forecast) -> Ending;
}

struct Decision<'a, G: Trained> {
    game: &'a G,
    view: &'a View<G>,
    networks: &'a Networks,
    rated: &'a mut dyn FnMut(Rating),
}

impl<G: Trained> Task for Decision<'_, G> {
    type Output = ();

    #[inline(always)]
    fn run(self, _cpu: impl Cpu) {
        self.game.rate_inlined(self.view, self.networks, self.rated);
    }
}

/// The distinct Zi Pai cards, without the wild.
const CARDS: usize = zipai_games::zi_pai::KINDS as usize;

/// The outputs of a guess network: eight topics, each with a number for every card.
pub const GUESSES: usize = 8 * CARDS;

/// Something that a guess network estimates for each card.
pub trait Guessed: Copy {
    /// The index of the output for this card.
    fn of(self, card: Card) -> usize;
}

struct Guess([f32; GUESSES]);

impl Guess {
    /// `clues` describes the view, and returns the plain expectations, which the outputs multiply.
    #[inline(always)]
    fn new(network: &Network, clues: impl FnOnce(&mut Inputs) -> [f32; GUESSES]) -> Guess {
        let mut inputs = Inputs::default();
        let prior = clues(&mut inputs);
        let mut guess: [f32; GUESSES] = network.outputs(&Shared::NOTHING, &inputs);
        guess.iter_mut().zip(prior).for_each(|(output, prior)| *output = prior * exp(*output));
        Guess(guess)
    }

    #[inline(always)]
    fn at(&self, topic: impl Guessed, card: Card) -> f32 {
        self.0[topic.of(card)]
    }
}
