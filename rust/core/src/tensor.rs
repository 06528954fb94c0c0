//! A view as a row of numbers, for neural networks. Trained models depend on each game's layout,
//! which `docs/reference/tensors.md` gives, so a layout may not change.

use std::hint::select_unpredictable;

use crate::{Card, Game, Seat, View};

/// No value is below 0 or above this. Cards are counted in copies; other amounts are scaled.
pub const TENSOR_MAX: f32 = 4.0;

/// No game's tensor is longer.
const LONGEST: usize = 1024;

/// The name and length of each part of a tensor, in order.
pub type Layout = Vec<(&'static str, usize)>;

/// Splits a row of zeros into named parts for a game to fill. A game must ask for the same parts in
/// every position and under all released options, because those calls define its layout.
pub struct Tensor<'a> {
    rest: &'a mut [f32],
    viewer: Seat,
    players: usize,
    /// The most players that the game can have.
    places: usize,
    layout: Option<&'a mut Layout>,
}

impl<'a> Tensor<'a> {
    #[inline(always)]
    pub fn part(&mut self, name: &'static str, len: usize) -> &'a mut [f32] {
        if let Some(layout) = &mut self.layout {
            layout.push((name, len));
        }
        self.rest.split_off_mut(..len).expect("room for the part")
    }

    #[inline(always)]
    pub fn number(&mut self, name: &'static str, value: f32) {
        self.part(name, 1)[0] = value;
    }

    /// A part of zeros, with a 1 at `index` if there is one.
    #[inline(always)]
    pub fn one_of(&mut self, name: &'static str, len: usize, index: Option<usize>) {
        self.part(name, len)[index.unwrap_or(0)] = f32::from(index.is_some());
    }

    /// As [`Tensor::one_of`], for a card among the `kinds` distinct cards of its deck.
    #[inline(always)]
    pub fn card(&mut self, name: &'static str, kinds: usize, card: Option<Card>) {
        self.one_of(name, kinds, card.map(|card| card.index() as usize));
    }

    /// A part with `LEN` values for each seat. The viewer comes first, then the seats to its left.
    #[inline(always)]
    pub fn by_seat<const LEN: usize>(&mut self, name: &'static str) -> &'a mut [[f32; LEN]] {
        self.part(name, self.places * LEN).as_chunks_mut().0
    }

    /// Each seat, with its index in a part made by [`Tensor::by_seat`].
    #[inline(always)]
    pub fn seats(&self) -> impl Iterator<Item = (usize, Seat)> + use<> {
        let (first, players) = (self.viewer.index(), self.players);
        (0..players).map(move |place| {
            let seat = first + place;
            (
                place,
                Seat::new(select_unpredictable(seat < players, seat, seat.wrapping_sub(players))),
            )
        })
    }

    /// As [`Tensor::by_seat`], with one value each.
    #[inline(always)]
    pub fn number_by_seat(&mut self, name: &'static str, value: impl Fn(Seat) -> f32) {
        let part = self.by_seat(name);
        for (place, seat) in self.seats() {
            part[place] = [value(seat)];
        }
    }
}

/// Adds 1 to `values[i]` for each set bit `i` of `word`, four values at a time and without a
/// branch.
#[inline(always)]
pub fn add_bits(values: &mut [f32], word: u64) {
    const NIBBLES: [[f32; 4]; 16] = {
        let mut nibbles = [[0.0; 4]; 16];
        let mut index = 0;
        while index < 64 {
            nibbles[index / 4][index % 4] = ((index / 4) >> (index % 4) & 1) as f32;
            index += 1;
        }
        nibbles
    };
    let (fours, rest) = values.as_chunks_mut::<4>();
    let nibble = |index: usize| &NIBBLES[(word >> (4 * index) & 15) as usize];
    for (index, four) in fours.iter_mut().enumerate() {
        let ([a, b, c, d], [e, f, g, h]) = (*four, *nibble(index));
        *four = [a + e, b + f, c + g, d + h];
    }
    for (place, value) in rest.iter_mut().enumerate() {
        *value += nibble(fours.len())[place];
    }
}

impl<G: Game> View<G> {
    pub fn tensor(&self, game: &G) -> Vec<f32> {
        let mut row = [0.0; LONGEST];
        let len = self.fill(game, &mut row, None);
        row[..len].to_vec()
    }

    /// Writes the tensor into `row`, which must be all zeros.
    #[inline(always)]
    pub fn write_tensor(&self, game: &G, row: &mut [f32]) {
        self.fill(game, row, None);
    }

    pub fn layout(&self, game: &G) -> Layout {
        let mut layout = Layout::new();
        self.fill(game, &mut [0.0; LONGEST], Some(&mut layout));
        layout
    }

    /// Writes the parts that all games share, then this game's parts. Returns the total length.
    #[inline(always)]
    fn fill(&self, game: &G, row: &mut [f32], layout: Option<&mut Layout>) -> usize {
        const MANY_CARDS: f32 = 20.0;
        let (room, players, places) = (row.len(), game.players(), *G::ABOUT.players.end());
        let mut tensor = Tensor { rest: row, viewer: self.seat, players, places, layout };
        tensor.number_by_seat("player", |seat| f32::from(self.player == Some(seat)));
        tensor.number("over", f32::from(self.over));
        tensor.number_by_seat("winners", |seat| f32::from(self.winners.contains(seat)));
        tensor.number_by_seat("hand_sizes", |seat| f32::from(self.hand_sizes[seat]) / MANY_CARDS);
        tensor.number("stock_size", f32::from(self.stock_size) / MANY_CARDS);
        game.observe(self, &mut tensor);
        room - tensor.rest.len()
    }
}
