//! Code that the Zi Pai games share for reading descriptions and for sampling.

use std::ops::RangeInclusive;

use zipai_core::{
    Card, DescriptionReader, PerSeat, Pile, Result, Seat, WrittenMeld, check_cards, impossible,
};

use super::{Hand, PLAYERS, Phase, Turn};

/// Room for every card of the deck.
pub type Pool = Pile<Card, 82>;

/// A described position, already checked to use only cards that the deck has.
pub(crate) struct Described<'a> {
    reader: &'a DescriptionReader<'a>,
    deck: &'a [Card],
    pub player: Option<Seat>,
    pub melds: PerSeat<Vec<WrittenMeld>>,
    pub phase: Option<Phase>,
    pub offer: Option<Card>,
    pub drawn: Option<Card>,
    discards: PerSeat<Vec<Card>>,
}

impl<'a> Described<'a> {
    pub fn read(reader: &'a DescriptionReader, deck: &'a [Card], phases: &[Phase]) -> Result<Self> {
        let phases: Vec<_> = phases.iter().map(|&phase| (phase.name(), phase)).collect();
        let mut described = Described {
            reader,
            deck,
            player: reader.known_player()?,
            melds: reader.melds_by_seat("melds")?,
            phase: reader.choice("phase", &phases)?,
            offer: reader.card("offer")?,
            drawn: reader.card("drawn")?,
            discards: reader.cards_by_seat("discards")?,
        };
        if let (Some(offer), Some(player)) = (described.offer, described.player) {
            let pile = &mut described.discards[player.right(PLAYERS)];
            if pile.last() != Some(&offer) {
                pile.push(offer);
            }
        }
        let laid = described.melds.0.iter().flatten().flat_map(WrittenMeld::cards);
        check_cards(
            &[reader.hand.clone(), described.discards.0.concat(), laid.collect()].concat(),
            deck,
        )?;
        Ok(described)
    }

    /// Whether the player has taken this turn's card. If the phase was not given, the answer is yes
    /// when nothing is on offer and the viewer has drawn or holds more than `most_between_turns`
    /// cards.
    pub fn has_taken(&self, most_between_turns: i32) -> bool {
        let extra = self.player == Some(self.reader.seat)
            && self.reader.hand.len() as i32 > most_between_turns;
        let by_default = self.offer.is_none() && (self.drawn.is_some() || extra);
        self.phase.map_or(by_default, |phase| phase != Phase::Take)
    }

    /// Each hand's size, within the range that the seat's sets allow. By default it is the smallest
    /// size that agrees with the given stock size.
    pub fn hand_sizes(
        &self,
        allowed: impl Fn(Seat) -> RangeInclusive<i32>,
    ) -> Result<PerSeat<i32>> {
        let (reader, mut sizes) = (self.reader, PerSeat::default());
        let held = reader.hand.len() as i32;
        for seat in Seat::all(PLAYERS) {
            let (least, most) = allowed(seat).into_inner();
            let given = reader.hand_sizes.map(|sizes| sizes[seat]);
            sizes[seat] = if seat == reader.seat { held } else { given.unwrap_or(least.max(0)) };
            if given.is_some_and(|given| given != sizes[seat]) {
                return impossible(format!(
                    "hand_sizes disagrees with the {held} cards of your hand"
                ));
            }
            if most < 0 {
                return impossible(format!(
                    "seat {seat} has more in melds than it could have laid"
                ));
            }
            if !(least..=most).contains(&sizes[seat]) {
                let expected = if least == most {
                    format!("{most}")
                } else {
                    format!("{} to {most}", least.max(0))
                };
                let (size, laid) = (sizes[seat], self.melds[seat].len());
                let drawn = if self.player == Some(seat) && self.drawn.is_some() {
                    ", the drawn card included"
                } else {
                    ""
                };
                return impossible(format!(
                    "seat {seat} holds {size} cards, but with {laid} in melds it must hold {expected}{drawn}"
                ));
            }
        }
        if let (None, Some(stock)) = (reader.hand_sizes, reader.stock_size) {
            for seat in Seat::all(PLAYERS).filter(|&seat| seat != reader.seat) {
                let spare = self.stock_left(&sizes) - stock;
                sizes[seat] += spare.clamp(0, allowed(seat).end() - sizes[seat]);
            }
        }
        Ok(sizes)
    }

    /// The size of the stock: the cards that are not in hands, sets or discards.
    fn stock_left(&self, hand_sizes: &PerSeat<i32>) -> i32 {
        let laid = self.melds.0.iter().flatten().map(|meld| meld.size);
        let shown = laid.chain(self.discards.0.iter().map(Vec::len)).sum::<usize>();
        self.deck.len() as i32 - shown as i32 - hand_sizes.0.iter().sum::<i32>()
    }

    /// The turn, and the size of the stock.
    pub fn turn(&self, phase: Phase, hand_sizes: &PerSeat<i32>) -> Result<(Turn, i32)> {
        let Described { reader, offer, drawn, .. } = *self;
        let stock = self.stock_left(hand_sizes);
        check_stock(reader, stock)?;
        let taking = phase == Phase::Take;
        if reader.over && (!taking || offer.is_some()) {
            return impossible("the game is over, so no turn is in progress");
        } else if taking && stock == 0 && !reader.over {
            return impossible("the stock is empty, so this deal is over");
        } else if offer.is_some() && !taking {
            return impossible("the player has taken a card, so there is no offer any more");
        }
        if let Some(card) = drawn {
            let mut laid = self.melds[reader.seat].iter().flat_map(WrittenMeld::cards);
            if taking || self.player != Some(reader.seat) {
                return impossible(
                    "drawn is the card that you drew this turn, and you have not drawn",
                );
            } else if !reader.hand.contains(&card)
                && (phase == Phase::Lay || !laid.any(|own| own == card))
            {
                return impossible(format!("you drew {card}, so it must be in your hand"));
            }
        }
        let discards = PerSeat::from_fn(|seat| self.discards[seat].iter().copied().collect());
        Ok((Turn { phase, offer, drawn, discards }, stock))
    }
}

/// Refuses a description whose other cards leave this `stock`, unless it agrees.
pub(crate) fn check_stock(reader: &DescriptionReader, stock: i32) -> Result<()> {
    match reader.stock_size {
        _ if stock < 0 => {
            impossible(format!("hands, melds and discards hold {} more than the deck", -stock))
        }
        Some(given) if given != stock => impossible(format!(
            "stock_size is {given}, but hands, melds and discards leave {stock}"
        )),
        _ => Ok(()),
    }
}

impl Hand {
    /// The cards as a list, without allocating.
    #[inline]
    pub fn pool(&self) -> Pool {
        let mut pool = Pool::default();
        for copies in 1..=4 {
            self.at_least(copies).iter().for_each(|card| pool.push(card));
        }
        pool
    }
}

impl Turn {
    /// The deck without the discards.
    #[inline]
    pub(crate) fn undiscarded(&self, wild: bool) -> Hand {
        let discards = self.discards.0.iter().flat_map(|pile| pile.iter());
        discards.fold(Hand::whole_deck(wild), |left, &card| left.without(super::Kinds::only(card)))
    }
}
