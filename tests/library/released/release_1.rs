//! The public items of release 1.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::{AddAssign, Not, RangeInclusive};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use teeko::{
    Cell, Colour, Database, Drops, Encoding, Error, Fault, Filter, Game, Goals, HistogramRow,
    Index, InputError, InputErrorKind, Level, Mark, MatchResult, Move, Movement, Outcome, Phase,
    Player, Position, Progress, Proof, RatedMove, Record, Requirements, Review, ReviewedPly, Rules,
    RulesBuilder, RulesError, Samples, Scoring, Shape, Solved, Solver, Stage, Stats, Store, Tally,
    Value, Verifier,
};

use super::{Parsed, Read, Unwinds};

implements!([Copy + Eq + Hash + Unwinds] Cell, Colour, Drops, Encoding, Game, Goals, Level, Mark,
    Move, Movement, Outcome, Phase, Position, Rules, Scoring, Shape, Value);
implements!([Copy + Eq + Unwinds] HistogramRow, InputErrorKind, MatchResult, Progress, RatedMove,
    Requirements, ReviewedPly, RulesBuilder, Stage, Tally);
implements!([Clone + Eq + Unwinds] Fault, Filter, InputError, Proof, Record, Review, RulesError,
    Stats, Store);
implements!([Clone + Unwinds] Index, Player);
implements!([Unwinds] Database, Samples<'static>, Solved);
implements!([Ord] Cell, Move, Outcome, Value);
implements!([Default] Drops, Encoding, Filter, Game, MatchResult, Movement, Rules, RulesBuilder,
    Scoring, Solver, Tally, Verifier<'static>);
implements!([Display] Cell, Colour, Drops, Game, Goals, Move, Movement, Position, Record, Rules,
    Scoring, Shape, Value);
implements!([FromStr<Err = RulesError>] Drops, Game, Goals, Movement, Scoring);
implements!([FromStr<Err = InputError>] Colour);
implements!([StdError] Error, InputError, RulesError);
implements!([From<InputError> + From<RulesError>] Error);
implements!([Clone] Solver);
implements!([Not<Output = Colour>] Colour);
implements!([Not<Output = Outcome>] Outcome);
implements!([AddAssign] Tally);
implements!([Iterator<Item = Result<Position, Error>>] Samples<'static>);

signatures! {
    Cell::new => fn(u8, u8) -> Option<Cell>;
    Cell::file, Cell::rank => fn(Cell) -> u8;
    Database::open => fn(PathBuf) -> Read<Database>;
    Database::rules => fn(&Database) -> &Rules;
    Database::encoding => fn(&Database) -> Encoding;
    Database::path => fn(&Database) -> Option<&Path>;
    Database::check_unchanged => fn(&Database) -> Read<()>;
    Database::value => fn(&Database, &Position) -> Read<Value>;
    Database::values => fn(&Database, &[Position]) -> Read<Vec<Value>>;
    Database::moves, Database::main_line => fn(&Database, &Position) -> Read<Vec<RatedMove>>;
    Database::best_move => fn(&Database, &Position) -> Read<Option<RatedMove>>;
    Database::review => fn(&Database, &Record) -> Read<Review>;
    Database::sample => for<'a> fn(&'a Database, &Filter, u64) -> Read<Samples<'a>>;
    Database::stats => fn(&Database) -> Read<Stats>;
    Drops::choosers => fn(Drops) -> [Colour; 8];
    Filter::phase => fn(Filter, Phase) -> Filter;
    Filter::outcome => fn(Filter, Outcome) -> Filter;
    Filter::plies => fn(Filter, RangeInclusive<u16>) -> Filter;
    Index::new => fn(&Rules) -> Index;
    Index::slots => fn(&Index) -> usize;
    Index::rank => fn(&Index, &Position) -> Option<usize>;
    Index::unrank => fn(&Index, usize) -> Option<Position>;
    InputError::kind => fn(&InputError) -> InputErrorKind;
    InputError::line, InputError::ply => fn(&InputError) -> Option<usize>;
    InputError::cause => fn(&InputError) -> String;
    Move::new => fn(Option<Cell>, Cell) -> Move;
    Move::from => fn(Move) -> Option<Cell>;
    Move::to => fn(Move) -> Cell;
    Move::parse => fn(&Rules, &str) -> Parsed<Move>;
    Player::new => fn(Level, u64) -> Player;
    Player::choose => fn(&mut Player, &Database, &Position) -> Read<Option<RatedMove>>;
    Position::start => fn(&Rules) -> Position;
    Position::parse => fn(&Rules, &str) -> Parsed<Position>;
    Position::parse_with_turn => fn(&Rules, &str, Option<Colour>) -> Parsed<Position>;
    Position::rules => fn(&Position) -> &Rules;
    Position::to_move, Position::chooser => fn(&Position) -> Colour;
    Position::stone => fn(&Position, Cell) -> Option<Colour>;
    Position::stone_count => fn(&Position) -> usize;
    Position::is_drop_phase => fn(&Position) -> bool;
    Position::result => fn(&Position) -> Option<Value>;
    Position::winning_shape => fn(&Position) -> Option<Shape>;
    Position::winning_cells => fn(&Position) -> Vec<Cell>;
    Position::play => fn(&Position, Move) -> Parsed<Position>;
    Record::new => fn(Position) -> Record;
    Record::parse => fn(&Position, &str) -> Parsed<Record>;
    Record::position, Record::start => fn(&Record) -> Position;
    Record::play => fn(&mut Record, Move) -> Parsed<()>;
    Record::undo => fn(&mut Record) -> Option<Move>;
    Record::repetitions => fn(&Record) -> usize;
    Review::turning_point => fn(&Review) -> Option<usize>;
    Review::tally => fn(&Review, Colour) -> Tally;
    Rules::builder => fn() -> RulesBuilder;
    Rules::game => fn(&Rules) -> Game;
    Rules::board => fn(&Rules) -> u8;
    Rules::goals => fn(&Rules) -> Option<Goals>;
    Rules::drops => fn(&Rules) -> Option<Drops>;
    Rules::no_centre, Rules::is_large => fn(&Rules) -> bool;
    Rules::movement => fn(&Rules) -> Option<Movement>;
    Rules::scoring => fn(&Rules) -> Scoring;
    Rules::winning_shapes => fn(&Rules) -> Vec<(Shape, Vec<[Cell; 4]>)>;
    Rules::flags => fn(&Rules) -> String;
    RulesBuilder::game => fn(RulesBuilder, Game) -> RulesBuilder;
    RulesBuilder::board => fn(RulesBuilder, u32) -> RulesBuilder;
    RulesBuilder::goals => fn(RulesBuilder, Goals) -> RulesBuilder;
    RulesBuilder::drops => fn(RulesBuilder, Drops) -> RulesBuilder;
    RulesBuilder::no_centre => fn(RulesBuilder, bool) -> RulesBuilder;
    RulesBuilder::movement => fn(RulesBuilder, Movement) -> RulesBuilder;
    RulesBuilder::scoring => fn(RulesBuilder, Scoring) -> RulesBuilder;
    RulesBuilder::build => fn(RulesBuilder) -> Result<Rules, RulesError>;
    RulesBuilder::agrees_with => fn(RulesBuilder, &Rules) -> Result<(), RulesError>;
    Samples::population => fn(&Samples<'static>) -> u64;
    Scoring::match_points => fn(Scoring) -> Option<u32>;
    Scoring::points => fn(Scoring, Shape) -> Option<u8>;
    Solver::new => fn() -> Solver;
    Solver::encoding => fn(Solver, Encoding) -> Solver;
    Solver::threads => fn(Solver, NonZeroUsize) -> Solver;
    Solver::portable => fn(Solver, bool) -> Solver;
    Solver::on_progress => fn(Solver, fn(Progress)) -> Solver;
    Solver::requirements => fn(&Solver, &Rules) -> Requirements;
    Solver::solve => fn(&Solver, &Rules) -> Read<Database>;
    Solver::solve_to => fn(&Solver, &Rules, PathBuf) -> Read<Solved>;
    Solver::solve_into => fn(&Solver, &Store, &[Rules]) -> Read<Vec<Solved>>;
    Solver::open_or_solve => fn(&Solver, &Store, &Rules) -> Read<Database>;
    Store::new => fn(String) -> Store;
    Store::from_env => fn() -> Read<Store>;
    Store::folder => fn(&Store) -> &Path;
    Store::path => fn(&Store, &Rules) -> PathBuf;
    Store::open => fn(&Store, &Rules) -> Read<Database>;
    Store::files => fn(&Store) -> Read<Vec<PathBuf>>;
    Store::tidy => fn(&Store);
    Store::remove => fn(&Store, &Path) -> Read<bool>;
    Tally::kept_share => fn(&Tally) -> Option<f64>;
    Value::plies => fn(Value) -> Option<u16>;
    Value::winner => fn(Value, Colour) -> Option<Colour>;
    Verifier::new => fn() -> Verifier<'static>;
    Verifier::verify => fn(&mut Verifier<'static>, &'static Database) -> Read<Proof>;
}

type Rated = (Position, Value);

fields! {
    Fault { slot: usize, position: Option<Position>, stored: Option<Value>, derived: Option<Value> }
    HistogramRow { stones: usize, value: Value, count: u64 }
    MatchResult { games: u32, first_player: u32, second_player: u32 }
    Progress { stage: Stage, done: u64, total: Option<u64> }
    Proof { entries: u64, wrong: u64, faults: Vec<Fault> }
    RatedMove { choice: Move, value: Value, position: Position }
    Requirements { memory: u64, disk: u64 }
    Review { plies: Vec<ReviewedPly> }
    ReviewedPly { position: Position, played: RatedMove, best: RatedMove, mark: Mark }
    Solved { database: Database, bytes: u64, solving: Duration }
    Stats { histogram: Vec<HistogramRow>, longest: Vec<Rated>, perfect_match: Option<MatchResult> }
    Tally { moves: u64, best: u64, slower: u64, blunders: u64, kept: u64 }
}

variants! { Error:
    OtherRules { position: Rules, database: Rules }
    Missing { rules: Rules }
    Damaged { path: PathBuf, rules: Option<Rules>, reason: String }
    NewerFormat { path: PathBuf, version: u32 }
    WouldOverwrite { path: PathBuf }
    Read { path: PathBuf, cause: std::io::Error }
    Write { path: PathBuf, cause: std::io::Error }
    Memory { needed: u64, available: Option<u64> }
    Disk { path: PathBuf, needed: u64, available: u64 }
    Overflow { rules: Rules }
    Threads { reason: String }
}

variants! { RulesError:
    Unknown { flag: &str, given: String, suggestion: Option<&str>, choices: &[&str] }
    BoardSize { size: u32 }
    ShapeTooLarge { shape: Shape, size: u8 }
    Conflict { reason: &'static str }
    Contradiction { flag: &'static str, rules: Rules }
}

const fn is_placed_and_proved(error: &InputError, proof: &Proof) -> bool {
    error.line().is_some() && error.ply().is_some() && proof.holds()
}

signatures! {
    Error::Rules => fn(RulesError) -> Error;
    Error::Input => fn(InputError) -> Error;
    |_| Error::NoHome => fn(()) -> Error;
    is_placed_and_proved => fn(&InputError, &Proof) -> bool;
}

#[test]
fn the_constant_functions_are_constant() {
    const CELL: Cell = Cell::new(2, 1).unwrap();
    const DROP: Move = Move::new(None, CELL);
    const RULES: Rules = Rules::DAO;
    const fn restart(position: Position) -> (Record, Colour, u8) {
        (Record::new(position), position.to_move(), position.rules().board())
    }
    const fn start(record: &Record) -> Position {
        record.start()
    }
    assert_eq!(const { (CELL.file(), CELL.rank(), DROP.from(), DROP.to()) }, (2, 1, None, CELL));
    assert_eq!(
        const { (RULES.game(), RULES.no_centre(), RULES.scoring(), RULES.is_large()) },
        (Game::Dao, false, Scoring::None, false)
    );
    assert_eq!(const { (Value::DRAW.outcome(), Value::DRAW.points()) }, (Outcome::Draw, None));
    assert_eq!(
        const { (Scoring::Tournament.match_points(), Scoring::Tournament.points(Shape::Line)) },
        (Some(20), Some(4))
    );
    assert_eq!(
        const { [Colour::Red.name(), Outcome::Win.name(), Level::Easy.name(), Mark::Best.name()] },
        ["red", "win", "easy", "best"]
    );
    assert_eq!(
        const { [Game::Dao.name(), Drops::Alternate.name(), Movement::Knight.name()] },
        ["dao", "alternate", "knight"]
    );
    assert_eq!(const { [Scoring::None.name(), Encoding::Compact.name()] }, ["none", "compact"]);
    let (record, to_move, size) = restart(Position::start(&RULES));
    assert_eq!((start(&record), to_move, size), (Position::start(&RULES), Colour::Black, 4));
    let limits: [usize; 3] = [Position::MAX_TEXT, Record::MAX_TEXT, Record::MAX_PLIES];
    assert_eq!(limits, [16_384, 2_000_000, 100_000]);
}

#[test]
fn constants_work_in_patterns() {
    let rules = [Rules::STANDARD, Rules::ADVANCED, Rules::DAO, crate::rules("--board 4")];
    let matched = rules.map(|rules| match (rules, rules.goals()) {
        (Rules::STANDARD, Some(Goals::STANDARD)) => "standard",
        (Rules::ADVANCED, Some(Goals::ADVANCED)) => "advanced",
        (Rules::DAO, None) => "dao",
        _ => "other",
    });
    assert_eq!(matched, ["standard", "advanced", "dao", "other"]);
    assert!(matches!(crate::solved("").value(&Position::start(&rules[0])), Ok(Value::DRAW)));
}

#[test]
fn variants_keep_their_numbers_and_closed_enums_stay_closed() {
    in_order!(closed Colour: Black Red);
    in_order!(closed Outcome: Loss Draw Win);
    in_order!(closed Phase: Drop Move);
    in_order!(listed Game: Teeko Dao);
    in_order!(listed Movement: King Orthogonal Knight);
    in_order!(listed Scoring: None Tournament);
    in_order!(listed Level: Beginner Easy Medium Hard Perfect);
    in_order!(listed Drops: Standard Alternate OneMoveAlternate TwoMoveAlternate
        ThreeMoveAlternate OneMoveStandard TwoMoveStandard ThreeMoveStandard);
    in_order!(Encoding: Dense Compact);
    in_order!(InputErrorKind: Syntax Illegal TooLong);
    in_order!(Mark: Best Slower Blunder);
    in_order!(Stage: Moves Tabulating Drops Writing Proving);
    let shapes = [Shape::Line, Shape::Square(2), Shape::Diamond].map(|shape| shape.to_string());
    assert_eq!(shapes, ["line", "square2", "diamond"]);
}

#[test]
fn the_generic_functions_take_and_give_what_they_did() {
    fn shareable<I: Iterator + Send + Sync>(items: I) -> Vec<I::Item> {
        items.collect()
    }
    let stones = [(Cell::new(0, 0).unwrap(), Colour::Black)];
    let position: Position = Position::new(&Rules::STANDARD, stones, None).unwrap();
    let outliving_its_position: Box<dyn Iterator<Item = Move>> = Box::new(position.moves());
    assert_eq!(shareable(position.moves()), outliving_its_position.collect::<Vec<_>>());
    let games: Vec<Parsed<Record>> = shareable(Record::parse_all(&position, "b2 c3"));
    let game = games[0].as_ref().unwrap();
    let (positions, moves): (Vec<Position>, Vec<Move>) =
        (shareable(game.positions()), shareable(game.moves()));
    assert_eq!((positions.len(), moves.len(), game.moves().len()), (3, 2, 2));

    let (database, reports) = (crate::solved("--board 4"), std::sync::Mutex::new(0));
    let mut borrowing = Verifier::new().on_progress(|_| *reports.lock().unwrap() += 1);
    assert!(borrowing.verify(&database).unwrap().holds());
    assert!(*reports.lock().unwrap() > 0);
}
