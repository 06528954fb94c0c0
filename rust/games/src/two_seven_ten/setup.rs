//! Builds positions from a description, from a view, and from a record.

use std::ops::RangeInclusive;

use zipai_core::{
    Card, DescriptionReader, Game, PerSeat, Progress, Result, Rng, Seat, Setup, Stock, View,
    ViewParts, WrittenMeld, impossible,
};

use super::laid::{LaidSet, MAX_SETS};
use super::play::HAND_SIZE;
use super::shapes::SHAPES;
use super::{Laid, Position, TwoSevenTen};
use crate::zi_pai::{Described, Hand, PLAYERS, Phase, Table};

impl Setup for TwoSevenTen {
    fn read_view(&self, reader: &DescriptionReader) -> Result<View<Self>> {
        let phases = [Phase::Take, Phase::Lay, Phase::Discard];
        let mut described = Described::read(reader, self.deck(), &phases)?;
        let mut laid = PerSeat::<Laid>::default();
        for seat in Seat::all(PLAYERS) {
            laid[seat] = self.read_sets(seat, &described.melds[seat], reader)?;
        }
        let most = *self.held(&described.melds[reader.seat], Phase::Take).end();
        let by_default = if described.has_taken(most) { Phase::Lay } else { Phase::Take };
        let phase = described.phase.unwrap_or(by_default);
        if phase == Phase::Discard && !self.discard_after_set {
            return impossible(
                "after a draw the phase is lay; discard comes only with discard_after_set",
            );
        }
        if phase == Phase::Lay && described.player == Some(reader.seat) {
            described.drawn = described.drawn.or(reader.hand.last().copied());
        }
        let hand_sizes = described.hand_sizes(|seat| {
            let sets = &described.melds[seat];
            let (least, most) = self
                .held(sets, if described.player == Some(seat) { phase } else { Phase::Take })
                .into_inner();
            // The winning set is not followed by a discard.
            least..=most + i32::from(reader.winners.contains(seat) && self.discard_after_set)
        })?;
        let (turn, stock_size) = described.turn(phase, &hand_sizes)?;
        let view = reader.view(ViewParts {
            deal: reader.deal(self.max_deals)?,
            scores: self.read_scores(&laid, reader)?,
            hand: reader.hand.iter().copied().collect(),
            hand_sizes,
            stock_size,
            table: Table { turn, laid },
        });
        self.turn_up(&view, &mut Rng::from_seed(0))?;
        Ok(view)
    }

    #[inline]
    fn sample(&self, view: &View<Self>, rng: &mut Rng) -> Result<Position> {
        let (open, unseen) = self.turn_up(view, rng)?;
        let mut cards = unseen.pool();
        rng.shuffle(&mut cards);
        let (mut hands, mut stock) = (PerSeat::default(), Stock::of(&cards));
        hands[view.seat] = view.hand;
        for seat in [view.seat.left(PLAYERS), view.seat.right(PLAYERS)] {
            hands[seat] = stock.draw_many(view.hand_sizes[seat].into()).iter().copied().collect();
        }
        Ok(self.assemble(&open, hands, stock))
    }

    fn restore(
        &self,
        view: &View<Self>,
        hands: &PerSeat<Vec<Card>>,
        stock: Stock,
        _reader: &DescriptionReader,
    ) -> Result<Position> {
        Ok(self.assemble(
            view,
            PerSeat::from_fn(|seat| hands[seat].iter().copied().collect()),
            stock,
        ))
    }
}

impl TwoSevenTen {
    /// The cards that the viewer has not seen.
    #[inline(always)]
    pub fn unseen(&self, view: &View<Self>) -> Hand {
        let left = view.table.turn.undiscarded(self.wild).without_all(&view.hand);
        let known = view.table.laid.0.iter().flat_map(Laid::known);
        known.fold(left, |left, (_, shape, _)| left.without_all(&SHAPES.list[shape].cards))
    }

    /// The position of a view in which no set is hidden.
    #[inline]
    fn assemble(&self, open: &View<Self>, hands: PerSeat<Hand>, stock: Stock) -> Position {
        let Table { turn, laid } = open.table;
        let secret = |(_, shape, down): (_, usize, bool)| {
            i32::from(down) * self.value(&SHAPES.list[shape], true)
        };
        let secret_points = PerSeat::from_fn(|seat| laid[seat].known().map(secret).sum());
        let duis = PerSeat::from_fn(|seat| laid[seat].duis());
        Position { progress: Progress::of(open), hands, laid, duis, secret_points, turn, stock }
    }

    /// How many cards a seat with these sets can hold. A kai that grew from a dui leaves one more
    /// card in the hand than a kai made at once, unless every set is followed by a discard.
    fn held(&self, sets: &[WrittenMeld], phase: Phase) -> RangeInclusive<i32> {
        let left = HAND_SIZE as i32 - sets.iter().map(|set| set.size as i32).sum::<i32>();
        let (least, most) = match phase {
            Phase::Discard if left < 0 => return -1..=-1,
            _ if self.discard_after_set => (left.max(0), left.max(0)),
            _ => (left + sets.len() as i32, HAND_SIZE as i32 - 2 * sets.len() as i32),
        };
        let taken = i32::from(phase != Phase::Take);
        least.max(0) + taken..=most + taken
    }

    fn read_sets(
        &self,
        seat: Seat,
        melds: &[WrittenMeld],
        reader: &DescriptionReader,
    ) -> Result<Laid> {
        if melds.len() > MAX_SETS {
            return impossible(format!(
                "seat {seat} has {} sets, and the most is {MAX_SETS}",
                melds.len()
            ));
        }
        let visible = seat == reader.seat || reader.over || reader.open;
        let read = |meld: &WrittenMeld| {
            let Some(group) = meld.group else {
                return match meld.size {
                    _ if visible => impossible(format!(
                        "seat {seat}'s sets are not hidden from you: name their cards"
                    )),
                    size @ 3..=4 => Ok(LaidSet::Hidden { size: size as u8 }),
                    _ => impossible("a hidden set has three or four cards"),
                };
            };
            let found = SHAPES
                .list
                .iter()
                .position(|shape| shape.group == group && !shape.is_fourth_card());
            let Some(index) = found else { return impossible(format!("{group} is not a set")) };
            if meld.face_down && !visible {
                return impossible(format!(
                    "seat {seat}'s face-down sets are hidden from you: write ? ? ? for ({group})"
                ));
            }
            if !meld.face_down && !self.claim_any_set && self.value(&SHAPES.list[index], false) == 0
            {
                return impossible(format!(
                    "{group} scores nothing, so it was not claimed; write it face down: ({group})"
                ));
            }
            Ok(LaidSet::Known { shape: index as u8, face_down: meld.face_down })
        };
        melds.iter().map(read).collect::<Result<_>>().map(Laid)
    }

    fn read_scores(
        &self,
        laid: &PerSeat<Laid>,
        reader: &DescriptionReader,
    ) -> Result<PerSeat<i32>> {
        let value =
            |(_, shape, face_down): (_, usize, _)| self.value(&SHAPES.list[shape], face_down);
        let shown = PerSeat::from_fn(|seat| laid[seat].known().map(value).sum());
        let scores = reader.scores.unwrap_or(shown);
        for seat in Seat::all(PLAYERS) {
            let (score, shown, target) = (scores[seat], shown[seat], self.target);
            if score < shown {
                return impossible(format!(
                    "seat {seat}'s sets are worth {shown}, but its score is {score}"
                ));
            }
            if score >= target && !reader.winners.contains(seat) {
                return impossible(format!(
                    "seat {seat} has {score} points, and {target} has already won"
                ));
            }
        }
        Ok(scores)
    }
}
