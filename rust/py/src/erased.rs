//! Games, states and views as trait objects, so that one Python class serves every game.
//! A call from Python makes one dynamic call here. Only plain Rust values go in and out.

use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use zipai_arena::export::{AnyReplay, Replay, StoredGames};
use zipai_arena::{NativeShard, Shard, Tournament};
use zipai_bots::{
    Builtin, Luck, Playable, Playout, Rated, Stop, Sums, finish, rate_moves, second_opinion,
};
use zipai_core::cpu::{Portable, run_fastest};
use zipai_core::{
    About, Action, ActionTable, Card, Checkpoints, ChosenCards, Counts, DealResult, Description,
    EventLog, Field, Layout, Meld, Moves, Out, PerSeat, Progress, Reason, Record, Result, Rng,
    Rules, Seat, Seats, SeenEvent, Set, Split, State, Update, View, Worth, WrittenRecord,
};
use zipai_envs::{AnyVector, Vector};

use crate::sealed::{Sealed, encode, seal};

/// The legal moves of any game, in id order. It reads the game's own bit set, with no copy.
pub struct Legal<'a> {
    left: usize,
    /// The bits that are left in the current word, and the id that its bit 0 stands for.
    word: u64,
    first: u16,
    later_words: &'a [u64],
}

impl<'a> Legal<'a> {
    #[inline]
    fn of(moves: &'a impl Moves) -> Self {
        let (first, words) = moves.words();
        Legal { left: moves.count() as usize, word: words[0], first, later_words: &words[1..] }
    }
}

impl Iterator for Legal<'_> {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        self.left = self.left.checked_sub(1)?;
        while self.word == 0 {
            self.word = *self.later_words.split_off_first()?;
            self.first += 64;
        }
        let bit = self.word.trailing_zeros() as u16;
        self.word &= self.word - 1;
        Some(Action(self.first + bit))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Legal<'_> {}

/// Some boards of a tournament, and the shard to add them to.
pub type Work<'a> = (&'a Tournament, Range<u64>, &'a mut Shard);

pub trait AnyGame: Any + Send + Sync {
    fn about(&self) -> &'static About;
    fn players(&self) -> usize;
    fn deck(&self) -> &'static [Card];
    fn sets(&self, cards: &[Card]) -> Vec<Set>;
    fn best_hand(
        &self,
        free: &[Card],
        groups: &[String],
        facts: &Description,
    ) -> Result<Option<(Split, Option<Worth>)>>;
    fn actions(&self) -> &'static ActionTable;
    fn action_points(&self, action: Action) -> i32;
    fn has_outs(&self) -> bool;
    fn results(&self, events: &[SeenEvent]) -> Option<Vec<DealResult>>;
    fn start(&self, seed: u64, decks: Vec<Vec<Card>>) -> Result<Box<dyn AnyState>>;
    fn deck_with(&self, chosen: &ChosenCards, seed: u64) -> Result<Vec<Card>>;
    fn replay(&self, record: &WrittenRecord) -> Result<Box<dyn AnyState>>;
    fn replay_stored(&self, games: StoredGames) -> Box<dyn AnyReplay>;
    fn after_moves(&self, seed: u64, moves: Vec<Action>) -> Result<Box<dyn AnyState>>;
    /// `None` if the bytes do not hold a view of this game.
    fn decode_view(&self, sealed: Sealed) -> Option<(Box<dyn AnyView>, Vec<SeenEvent>)>;
    fn read_view(&self, given: &Description, events: &[SeenEvent]) -> Result<Box<dyn AnyView>>;
    fn vector(&self, rows: usize, seed: u64, opponents: Vec<Builtin>) -> Box<dyn AnyVector>;
    fn score_range(&self) -> (i32, i32);
    fn max_moves(&self) -> usize;
    fn playout_cost(&self, needs_scores: bool) -> u32;
    fn plays_for_score(&self) -> bool;
    fn play_native(&self, work: Work, bots: &[Builtin], stop: Stop);
    fn adjust_luck(
        &self,
        tournament: &Tournament,
        boards: Range<u64>,
        outcomes_and_moves: (&[u8], &[u8]),
        stop: Stop,
    ) -> Result<Vec<u8>>;
}

impl<G: Playable> AnyGame for G {
    fn about(&self) -> &'static About {
        G::ABOUT
    }

    fn players(&self) -> usize {
        G::players(self)
    }

    fn deck(&self) -> &'static [Card] {
        G::deck(self)
    }

    fn sets(&self, cards: &[Card]) -> Vec<Set> {
        G::sets(self, cards)
    }

    fn best_hand(
        &self,
        free: &[Card],
        groups: &[String],
        facts: &Description,
    ) -> Result<Option<(Split, Option<Worth>)>> {
        G::best_hand(self, free, groups, facts)
    }

    fn actions(&self) -> &'static ActionTable {
        G::actions()
    }

    fn action_points(&self, action: Action) -> i32 {
        G::action_points(self, action)
    }

    fn has_outs(&self) -> bool {
        G::HAS_OUTS
    }

    fn results(&self, events: &[SeenEvent]) -> Option<Vec<DealResult>> {
        G::results(self, events)
    }

    fn start(&self, seed: u64, decks: Vec<Vec<Card>>) -> Result<Box<dyn AnyState>> {
        Ok(Box::new(State::stacked(*self, seed, decks)?))
    }

    fn deck_with(&self, chosen: &ChosenCards, seed: u64) -> Result<Vec<Card>> {
        chosen.deck(self, seed)
    }

    fn replay_stored(&self, games: StoredGames) -> Box<dyn AnyReplay> {
        Box::new(Replay::new(*self, games))
    }

    fn replay(&self, record: &WrittenRecord) -> Result<Box<dyn AnyState>> {
        Ok(Box::new(record.replay(*self)?))
    }

    fn after_moves(&self, seed: u64, moves: Vec<Action>) -> Result<Box<dyn AnyState>> {
        Ok(Box::new(State::replay(*self, seed, moves)?))
    }

    fn decode_view(&self, sealed: Sealed) -> Option<(Box<dyn AnyView>, Vec<SeenEvent>)> {
        let (view, events) = sealed.decode_view(self)?;
        Some((Box::new(GameView { game: *self, view }), events))
    }

    fn read_view(&self, given: &Description, events: &[SeenEvent]) -> Result<Box<dyn AnyView>> {
        Ok(Box::new(GameView { game: *self, view: View::read(self, given, events)? }))
    }

    fn vector(&self, rows: usize, seed: u64, opponents: Vec<Builtin>) -> Box<dyn AnyVector> {
        Box::new(Vector::new(*self, rows, seed, opponents))
    }

    fn score_range(&self) -> (i32, i32) {
        G::score_range(self).into_inner()
    }

    fn max_moves(&self) -> usize {
        G::max_moves(self)
    }

    fn playout_cost(&self, needs_scores: bool) -> u32 {
        Playout::strongest(self, needs_scores).cost()
    }

    fn plays_for_score(&self) -> bool {
        G::PLAYS_FOR_SCORE
    }

    fn play_native(&self, (tournament, boards, shard): Work, bots: &[Builtin], stop: Stop) {
        run_fastest(NativeShard { game: *self, tournament, bots, boards, shard, stop });
    }

    fn adjust_luck(
        &self,
        tournament: &Tournament,
        boards: Range<u64>,
        (outcomes, moves): (&[u8], &[u8]),
        stop: Stop,
    ) -> Result<Vec<u8>> {
        tournament.adjust_luck(&Luck::new(*self, stop), boards, outcomes, moves)
    }
}

/// The [`Checkpoints`] of any game. They are made at the first use.
pub type AnyCheckpoints = Option<Box<dyn Any + Send>>;

/// A view, and the length that the event log had.
pub type AnyUpdate = (Box<dyn AnyView>, usize);

pub trait AnyState: Send + Sync {
    fn seed(&self) -> u64;
    fn progress(&self) -> &Progress;
    fn legal(&self) -> Legal<'_>;
    fn hand(&self, seat: Seat) -> Vec<Card>;
    fn history(&self) -> &[Action];
    fn forfeit_score(&self, seat: Seat) -> i32;
    fn events(&self) -> &EventLog;
    fn apply(&mut self, action: Action) -> Result<()>;
    fn view(&self, seat: Seat) -> Box<dyn AnyView>;
    fn updates(&self, kept: &mut AnyCheckpoints, viewer: Seat, since: usize) -> Vec<AnyUpdate>;
    fn copy(&self) -> Box<dyn AnyState>;
    fn at(&self, moves: usize) -> Box<dyn AnyState>;
    fn playout(&self, bot: Builtin, seed: u64, stop: Stop) -> Box<dyn AnyState>;
    fn record(&self, rules: Rules) -> Record;
    fn picture(&self) -> String;
    fn reckoning(&self) -> Option<String>;
}

impl<G: Playable> AnyState for State<G> {
    fn seed(&self) -> u64 {
        self.seed()
    }

    fn progress(&self) -> &Progress {
        self.progress()
    }

    fn legal(&self) -> Legal<'_> {
        Legal::of(self.legal())
    }

    fn hand(&self, seat: Seat) -> Vec<Card> {
        G::hand_cards(&G::hand(self.position(), seat))
    }

    fn forfeit_score(&self, seat: Seat) -> i32 {
        let (lowest, highest) = G::score_range(self.game()).into_inner();
        self.game().forfeit_scores(self.progress(), Seats::only(seat))[seat].clamp(lowest, highest)
    }

    fn history(&self) -> &[Action] {
        self.history()
    }

    fn events(&self) -> &EventLog {
        self.events()
    }

    fn apply(&mut self, action: Action) -> Result<()> {
        self.apply(action)
    }

    fn view(&self, seat: Seat) -> Box<dyn AnyView> {
        Box::new(GameView { game: *self.game(), view: self.view(seat) })
    }

    fn updates(&self, kept: &mut AnyCheckpoints, viewer: Seat, since: usize) -> Vec<AnyUpdate> {
        let kept = kept.get_or_insert_with(|| Box::new(Checkpoints::<G>::default()));
        let kept: &mut Checkpoints<G> = kept.downcast_mut().expect("checkpoints of one game");
        let erase = |Update { view, events }| -> AnyUpdate {
            (Box::new(GameView { game: *self.game(), view }), events)
        };
        kept.updates(self, viewer, since).into_iter().map(erase).collect()
    }

    fn copy(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn at(&self, moves: usize) -> Box<dyn AnyState> {
        Box::new(self.at(moves))
    }

    fn playout(&self, bot: Builtin, seed: u64, stop: Stop) -> Box<dyn AnyState> {
        Box::new(finish(self, bot, seed, stop))
    }

    fn record(&self, rules: Rules) -> Record {
        Record::of(self, rules)
    }

    fn picture(&self) -> String {
        self.picture()
    }

    fn reckoning(&self) -> Option<String> {
        self.game().reckoning(&self.view(Seat::new(0)).table).map(|won| won.account)
    }
}

/// The values that a view has in every game.
pub struct Common {
    pub seat: Seat,
    pub player: Option<Seat>,
    pub over: bool,
    pub winners: Seats,
    pub deal: u16,
    pub scores: PerSeat<i32>,
    pub hand_sizes: PerSeat<u8>,
    pub stock_size: u8,
}

/// Which [`Playout`] a search uses.
#[derive(Clone, Copy)]
pub enum PlayoutKind {
    Experts,
    Strongest { needs_scores: bool },
}

pub trait AnyView: Any + Send + Sync {
    fn common(&self) -> Common;
    fn legal(&self) -> Legal<'_>;
    fn hand(&self) -> Vec<Card>;
    fn unseen_counts(&self) -> Counts;
    fn field(&self, name: &str) -> Option<Field>;
    fn each_field(&self, visit: &mut dyn FnMut(&'static str, Field));
    fn check(&self, action: Action) -> Result<()>;
    fn not_to_move(&self) -> Option<Reason>;
    fn outs(&self, after: Option<Action>) -> Option<Vec<Out>>;
    fn hand_groups(&self) -> Option<Vec<Meld>>;
    fn sample(&self, seed: u64) -> Result<Box<dyn AnyState>>;
    /// This method and the next three require that the view's seat is to move.
    fn choice_of(&self, bot: Builtin, seed: u64, stop: Stop) -> Action;
    fn values_of(&self, bot: Builtin) -> Option<Vec<(Action, f32)>>;
    fn rate_moves(&self, kind: PlayoutKind, iterations: u32, seed: u64, stop: Stop) -> Vec<Rated>;
    fn second_opinion(
        &self,
        played: (Action, bool),
        iterations: u32,
        seed: u64,
        stop: Stop,
    ) -> (Action, Sums);
    fn picture(&self, events: &[SeenEvent]) -> String;
    fn tensor(&self) -> Vec<f32>;
    fn layout(&self) -> Layout;
    fn equals(&self, other: &dyn AnyView) -> bool;
    fn hash(&self) -> u64;
    /// The bytes for a pickle. `game` is the game's `identity`.
    fn seal(&self, game: &str, events: &[SeenEvent]) -> Vec<u8>;
    /// Appends the same data to `bytes`, with no checksum.
    fn encode(&self, events: &[SeenEvent], bytes: Vec<u8>) -> Vec<u8>;
}

#[derive(PartialEq, Eq, Hash)]
struct GameView<G: Playable> {
    game: G,
    view: View<G>,
}

impl<G: Playable> AnyView for GameView<G> {
    fn common(&self) -> Common {
        let View { seat, player, over, winners, deal, scores, hand_sizes, stock_size, .. } =
            self.view;
        Common { seat, player, over, winners, deal, scores, hand_sizes, stock_size }
    }

    fn legal(&self) -> Legal<'_> {
        Legal::of(&self.view.legal)
    }

    fn hand(&self) -> Vec<Card> {
        G::hand_cards(&self.view.hand)
    }

    fn unseen_counts(&self) -> Counts {
        self.game.unseen_counts(&self.view)
    }

    fn field(&self, name: &str) -> Option<Field> {
        let (_, read) = G::FIELDS.iter().find(|(own, _)| *own == name)?;
        Some(read(&self.game, &self.view.table))
    }

    fn each_field(&self, visit: &mut dyn FnMut(&'static str, Field)) {
        G::FIELDS.iter().for_each(|(name, read)| visit(name, read(&self.game, &self.view.table)));
    }

    fn check(&self, action: Action) -> Result<()> {
        let legal = self.view.legal.contains(action);
        if legal { Ok(()) } else { Err(self.view.refusal(&self.game, action)) }
    }

    fn not_to_move(&self) -> Option<Reason> {
        self.view.not_to_move()
    }

    fn sample(&self, seed: u64) -> Result<Box<dyn AnyState>> {
        Ok(Box::new(State::sample(self.game, &self.view, seed)?))
    }

    fn outs(&self, after: Option<Action>) -> Option<Vec<Out>> {
        self.game.outs(&self.view, after)
    }

    fn hand_groups(&self) -> Option<Vec<Meld>> {
        self.game.hand_groups(&self.view)
    }

    fn choice_of(&self, bot: Builtin, seed: u64, stop: Stop) -> Action {
        let GameView { game, view } = self;
        bot.choose(game, &view.legal, || *view, &mut Rng::from_seed(seed), stop, Portable)
    }

    fn values_of(&self, bot: Builtin) -> Option<Vec<(Action, f32)>> {
        bot.values(&self.game, &self.view)
    }

    fn rate_moves(&self, kind: PlayoutKind, iterations: u32, seed: u64, stop: Stop) -> Vec<Rated> {
        let playout = match kind {
            PlayoutKind::Experts => Playout::EXPERTS,
            PlayoutKind::Strongest { needs_scores } => Playout::strongest(&self.game, needs_scores),
        };
        rate_moves(&self.game, &self.view, playout, iterations, &mut Rng::from_seed(seed), stop)
    }

    fn second_opinion(
        &self,
        played: (Action, bool),
        iterations: u32,
        seed: u64,
        stop: Stop,
    ) -> (Action, Sums) {
        second_opinion(&self.game, &self.view, played, iterations, &mut Rng::from_seed(seed), stop)
    }

    fn picture(&self, events: &[SeenEvent]) -> String {
        self.view.picture(&self.game, events)
    }

    fn tensor(&self) -> Vec<f32> {
        self.view.tensor(&self.game)
    }

    fn layout(&self) -> Layout {
        self.view.layout(&self.game)
    }

    fn equals(&self, other: &dyn AnyView) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        Hash::hash(self, &mut hasher);
        hasher.finish()
    }

    fn seal(&self, game: &str, events: &[SeenEvent]) -> Vec<u8> {
        seal("view", game, &(&self.view, events))
    }

    fn encode(&self, events: &[SeenEvent], bytes: Vec<u8>) -> Vec<u8> {
        encode(&(&self.view, events), bytes)
    }
}
