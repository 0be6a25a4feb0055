//! The public items that release 2 added.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use teeko::api::wording::{self, Menus};
use teeko::api::{
    ErrorReport, Finding, FolderReport, GameLog, GradeReport, LineReport, LogReview, LoggedGame,
    ProgramReport, ProofReport, QueryReport, Reply, Request, RulesReport, SampleReport, Service,
    StatsReport, StrategyReport, Summary, VariantReport, steele_variants, svg,
};
use teeko::{
    Catalog, Colour, Contestant, Database, Dialect, Doubt, Drawing, Drops, Encoding, Ending, Error,
    Explanation, Filter, Game, GameResult, Grade, GradedGame, Grader, InputError, Lapse, LapseKind,
    Lapses, Level, Mark, Marks, Match, MatchResult, Mistake, Move, Movement, Notation, Opponent,
    Outcome, Position, Progress, Proof, RatedMove, Reader, Record, Review, ReviewedPly, Rules,
    RulesBuilder, RulesError, Scoring, Shape, Skill, SkillScore, Solver, Stage, Stats, Store,
    Strategy, StrategyEntry, Tally, Value, Verifier,
};

use super::{Parsed, Read, Unwinds};

implements!([Copy + Eq + Hash + Unwinds] Doubt, Drawing, GameResult, LapseKind, Notation, Opponent,
    Skill);
implements!([Copy + Eq + Unwinds] Ending, Mistake, StrategyEntry);
implements!([Copy + Unwinds] Menus, SkillScore, Summary);
implements!([Clone + Eq + Unwinds] Explanation, GradedGame, Lapse, Lapses, Marks, Reader, Strategy);
implements!([Clone + Unwinds] Finding, GameLog, Grade, LoggedGame<'static, Record>, Match, Request);
implements!([Clone + Serialize + Unwinds] ErrorReport, FolderReport, GradeReport, LineReport,
    ProgramReport, ProofReport<'static>, QueryReport, RulesReport, SampleReport, StatsReport,
    StrategyReport, VariantReport);
implements!([Serialize + Unwinds] Reply);
implements!([Clone] Grader<'static>);
implements!([Sized] Catalog, Service);
implements!([Hash] Marks);
implements!([Ord] Doubt, Drawing, LapseKind);
implements!([Default] Grade, Notation, Reader, Summary);
implements!([Display] Drawing, Explanation, Marks, Notation, Skill);
implements!([FromStr<Err = RulesError>] Level, Marks, Notation, Rules);
implements!([From<Explanation>] ErrorReport);
implements!([Dialect] Menus);

signatures! {
    Catalog::disk_budget => fn(Catalog, u64) -> Catalog;
    Catalog::new => fn(Option<Store>, Solver) -> Catalog;
    Catalog::open => fn(&Catalog, &Rules) -> Read<Database>;
    Catalog::unmapped, Catalog::preloaded => fn(Catalog) -> Catalog;
    Colour::name => fn(Colour) -> &'static str;
    Colour::sign => fn(Colour) -> i8;
    Database::puzzle => fn(&Database, u16, u64) -> Read<Option<Position>>;
    Database::strategy => fn(&Database, &Position) -> Read<Strategy>;
    Database::values_of_signs => fn(&Database, &[i8], &[i8], &mut Vec<Value>) -> Read<()>;
    Doubt::cause, Doubt::option => fn(Doubt) -> &'static str;
    Doubt::explain => fn(Doubt, &dyn Dialect) -> Explanation;
    Doubt::other_value => fn(Doubt) -> Option<&'static str>;
    Drops::name => fn(Drops) -> &'static str;
    Encoding::name => fn(Encoding) -> &'static str;
    Error::explain => fn(&Error, &dyn Dialect) -> Explanation;
    ErrorReport::new => fn(&str, &str) -> ErrorReport;
    ErrorReport::of => fn(&Error, &dyn Dialect) -> ErrorReport;
    Filter::distinct => fn(Filter) -> Filter;
    Filter::stones => fn(Filter, RangeInclusive<usize>) -> Filter;
    FolderReport::new => fn(&Store, &[PathBuf], &dyn Dialect) -> FolderReport;
    Game::name => fn(Game) -> &'static str;
    GameLog::new => fn(Option<String>, String) -> GameLog;
    GameResult::name => fn(GameResult) -> &'static str;
    Grade::count_games => fn(&Grade, Opponent, GameResult) -> usize;
    Grade::kept_at_random => fn(&Grade) -> f64;
    Grade::lapses_in_suite => fn(&Grade, LapseKind) -> usize;
    Grade::positions, Grade::kept, Grade::bad_answers => fn(&Grade) -> usize;
    GradeReport::new => fn(&Rules, u64, Vec<ProgramReport>) -> GradeReport;
    LapseKind::name => fn(LapseKind) -> &'static str;
    Level::name => fn(Level) -> &'static str;
    LineReport::new => fn(usize, Explanation) -> LineReport;
    Mark::name => fn(Mark) -> &'static str;
    Match::claim_draw, Match::next_game => fn(&mut Match) -> bool;
    Match::ending => fn(&Match) -> Option<Ending>;
    Match::game => fn(&Match) -> &Record;
    Match::may_claim_draw => fn(&Match) -> bool;
    Match::play => fn(&mut Match, Move) -> Parsed<()>;
    Match::player => fn(&Match, Colour) -> usize;
    Match::resign => fn(&mut Match, &Database) -> Read<()>;
    Match::score => fn(&Match) -> [u32; 2];
    Match::scored => fn(Record) -> Read<Match>;
    Match::single => fn(Record) -> Match;
    Match::winner => fn(&Match) -> Option<usize>;
    Movement::name => fn(Movement) -> &'static str;
    Notation::name => fn(Notation) -> &'static str;
    Opponent::name => fn(Opponent) -> &'static str;
    Outcome::name => fn(Outcome) -> &'static str;
    Position::from_signs => fn(&Rules, &[i8], i8) -> Parsed<Position>;
    Position::symmetry_id => fn(&Position) -> u64;
    ProgramReport::new => fn(&str, &Grade) -> ProgramReport;
    ProgramReport::with_remark => fn(ProgramReport, Option<String>) -> ProgramReport;
    Proof::holds => fn(&Proof) -> bool;
    QueryReport::new => fn(&Database, &Position) -> Read<QueryReport>;
    Reader::doubts => fn(&Reader, &Rules, Option<&str>, &str) -> Vec<Doubt>;
    Reader::game => fn(&Reader, &Rules, Option<&str>, Option<Colour>, &str) -> Parsed<Record>;
    Reader::new => fn(Option<Notation>, Option<Marks>) -> Reader;
    Reader::one_move => fn(&Reader, &Rules, &str) -> Parsed<Move>;
    Reader::position => fn(&Reader, &Rules, &str, Option<Colour>) -> Parsed<Position>;
    Reader::side => fn(&Reader, &str) -> Parsed<Colour>;
    Reader::write_move => fn(&Reader, &Rules, Move) -> String;
    Reader::write_position => fn(&Reader, &Position) -> String;
    Record::from_parts => fn(&Rules, Option<&str>, Option<Colour>, &str) -> Parsed<Record>;
    Record::winner => fn(&Record) -> Option<Colour>;
    Request::reads_whole_table => fn(&Request) -> bool;
    Rules::action => fn(&Rules, Move) -> Option<usize>;
    Rules::action_count => fn(&Rules) -> usize;
    Rules::drawings => fn(&Rules, Shape) -> Vec<String>;
    Rules::move_of_action => fn(&Rules, usize) -> Option<Move>;
    RulesBuilder::option => fn(RulesBuilder, &str, &str) -> Result<RulesBuilder, RulesError>;
    RulesReport::new => fn(&Rules) -> RulesReport;
    SampleReport::new => fn(&Database, &Position) -> Read<SampleReport>;
    Scoring::name => fn(Scoring) -> &'static str;
    Service::answer => fn(&Service, &Request) -> Read<Reply>;
    Service::answer_at_once => fn(&Service, &Request) -> Option<Read<Reply>>;
    Service::new => fn(Catalog, usize) -> Service;
    Service::prepare => fn(&Service, &Rules) -> Read<()>;
    Service::unsolved => fn(&Service, &Request) -> Vec<Rules>;
    StatsReport::new => fn(&Database, &Stats) -> Read<StatsReport>;
    StrategyReport::new => fn(&Position, &Strategy) -> StrategyReport;
    Value::outcome => fn(Value) -> Outcome;
    Value::points => fn(Value) -> Option<u8>;
    VariantReport::start => fn(&VariantReport) -> Option<Value>;
    steele_variants => fn() -> Vec<Rules>;
    svg => fn(&Position) -> String;
    wording::chooser => fn(&Position) -> Option<String>;
    wording::choosers => fn(Drops) -> String;
    wording::conclusion => fn(&[(Rules, Value)]) -> [String; 2];
    wording::cost => fn(&ReviewedPly) -> Option<String>;
    wording::description => fn(&Rules) -> Vec<String>;
    wording::ending => fn(&Record) -> String;
    wording::grade => fn(&Grade) -> String;
    wording::mistake => fn(&Mistake) -> String;
    wording::perfect_match => fn(u32, Option<MatchResult>) -> String;
    wording::shape => fn(Shape) -> String;
    wording::title => fn(&Rules) -> String;
    wording::turning_point => fn(&Review) -> String;
    wording::value => fn(Value, Colour) -> String;
    wording::verdict => fn(&Position, Value) -> String;
    Grader::POSITIONS, Grader::GAMES_EACH, Grader::MAX_PLIES, Grader::MAX_SILENCES => usize;
    Strategy::MAX_ENTRIES => usize;
    GameResult::ALL => &'static [GameResult];
    Notation::ALL => &'static [Notation];
    Opponent::ALL => &'static [Opponent];
    Request::ROUTES => &'static [&'static str];
    Ending::Won, Ending::Resigned => fn(Colour) -> Ending;
    Ending::Repetition => Ending;
    Error::Cancelled => Error;
    Finding::Wrong => fn(Proof) -> Finding;
    Finding::Unreadable => Finding;
    Menus => Menus;
    Shape::Drawn => fn(Drawing) -> Shape;
    Shape::TiltedSquare, Shape::HollowDiamond, Shape::HollowSquare3 => Shape;
    Skill::WinIn => fn(u16) -> Skill;
    Skill::StopThreat, Skill::HoldDraw => Skill;
}

fields! {
    Explanation { cause: String, mend: String, option: Option<&'static str> }
    GameLog { file: Option<String>, text: String }
    Grade {
        skills: Vec<SkillScore>, asked: usize, mistakes: Vec<Mistake>, lapses: Vec<Lapses>,
        games: Vec<GradedGame>, slowest: Duration, given_up: bool
    }
    GradedGame { colour: Colour, opponent: Opponent, result: GameResult, record: Record }
    Lapse { kind: LapseKind, detail: String }
    Lapses { in_suite: usize, in_games: usize, example: Lapse, position: Position }
    LoggedGame<'static, Record> { number: usize, file: Option<&'static str>, game: Record }
    Mistake { position: Position, skill: Skill, played: RatedMove, right: RatedMove }
    SampleReport { position: Position, value: Value, best_moves: Vec<Move> }
    SkillScore { skill: Skill, positions: usize, kept: usize, kept_at_random: f64 }
    Strategy { winner: Colour, plies: u16, entries: Vec<StrategyEntry> }
    StrategyEntry { position: Position, choice: Move, plies: u16 }
    Summary { games: u64, refused: u64, wins: [u64; 2], tallies: [Tally; 2] }
    VariantReport {
        rules: Rules, finding: Finding, steele: Option<Value>, complaint: Option<String>
    }
}

variants! { Error:
    Unproved { visited: u64, slots: u64 }
    Request { cause: String, mend: String, option: Option<&'static str> }
}

variants! { RulesError:
    Conflict { options: &'static [&'static str] }
    Drawing { given: String, reason: String }
    TooManyDrawings { count: usize }
    Marks { given: String, reason: &'static str }
}

variants! { Finding: Proved { entries: u64, start: Value } }

/// The functions with generics or lifetimes, which no function pointer describes. Each is called
/// with no more than its released bounds.
#[expect(dead_code, reason = "compiling it is the test")]
mod generic {
    use super::*;

    fn yields<T>(_: impl Iterator<Item = T> + Send + Sync) {}

    fn callbacks_that_borrow<'a>(
        database: &'a Database,
        report: impl Fn(Progress) + Copy + Send + Sync + 'a,
        cancel: impl Fn() -> bool + Copy + Send + Sync + 'a,
    ) -> (Grader<'a>, Verifier<'a>) {
        let grader = Grader::new(database, 1_u64).positions(1_usize).games_each(1_usize);
        let verifier = Verifier::new().on_progress(report).cancel_when(cancel);
        (grader.on_progress(report).cancel_when(cancel), verifier)
    }

    fn callbacks_that_are_kept(
        cancel: impl Fn() -> bool + Send + Sync + 'static,
        solved: impl Fn(&Database, Option<&Error>) + Send + Sync + 'static,
        report: impl Fn(Progress) + Send + Sync + 'static,
        file: impl Into<PathBuf>,
    ) -> Service {
        let catalog = Catalog::new(None, Solver::new().cancel_when(cancel));
        Service::new(catalog.on_solved(solved).with_file(Rules::DAO, file), 1)
            .on_proof_progress(report)
    }

    fn request(
        route: &str,
        parameters: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Read<Request> {
        Request::parse(route, parameters, &Rules::DAO)
    }

    fn grading(grader: &Grader, player: &mut dyn Contestant, text: impl AsRef<str>) -> Read<Grade> {
        let _: Lapse = Lapse::new(LapseKind::Crash, text);
        grader.grade(player)
    }

    fn undo(contest: &mut Match, is_human: impl Fn(Colour) -> bool) -> bool {
        contest.undo(is_human)
    }

    fn iterators(contest: &Match, reader: &Reader, position: &Position, text: &str) {
        yields::<&Record>(contest.games());
        yields::<Parsed<Record>>(reader.games(position, text));
        yields::<i8>(position.signs());
    }

    fn review<'a>(
        database: &'a Database,
        start: Position,
        logs: &'a [GameLog],
        dialect: &'a dyn Dialect,
    ) -> impl Serialize + Unpin {
        let review: LogReview<'a> =
            LogReview::new(database, start, logs, dialect).read_by(Reader::default());
        let _: Vec<Read<LoggedGame<'a, (Record, Review)>>> = review.graded().collect();
        let _: Vec<LoggedGame<'a, InputError>> = review.refused().collect();
        let _: Summary = review.summary();
        review
    }

    fn proof<'a>(
        verifier: &mut Verifier<'a>,
        database: &'a Read<Database>,
        dialect: &dyn Dialect,
    ) -> VariantReport {
        let _: fn(&[VariantReport]) -> ProofReport<'_> = |variants| ProofReport::new(variants);
        VariantReport::prove(verifier, &Rules::DAO, database, dialect)
    }

    const fn constant(contest: &Match, doubt: Doubt, request: &Request, report: &VariantReport) {
        let _ = (contest.game(), contest.ending(), contest.score());
        let _ = (doubt.cause(), doubt.option(), request.reads_whole_table(), report.start());
        let _ = (GameResult::Won.name(), LapseKind::Crash.name(), Opponent::Random.name());
        let _ = (Notation::Cs540.name(), Colour::Red.sign(), Rules::DAO.action_count());
        std::mem::forget(Reader::new(None, None));
    }

    /// Implements only the methods that had no default.
    struct Minimal;

    impl Contestant for Minimal {
        fn choose(&mut self, position: &Position) -> Result<Move, Lapse> {
            position.moves().next().ok_or_else(|| Lapse::new(LapseKind::Crash, "no move"))
        }
    }

    impl Dialect for Minimal {
        fn option(&self, name: &str, _: Option<&str>) -> String {
            name.to_owned()
        }
    }

    signatures! {
        Minimal::start_afresh => fn(&mut Minimal);
        Minimal::solve => fn(&Minimal, &Rules, Option<&Path>) -> Option<String>;
    }
}

#[test]
fn variants_keep_their_numbers_and_names() {
    in_order!(listed GameResult: Won Drawn Lost Forfeited);
    in_order!(listed Notation: Standard Cs540 Numbered NumberedFrom0);
    in_order!(listed Opponent: Random Perfect);
    in_order!(LapseKind: Illegal Nonsense Timeout Crash Flood);
    in_order!(Stage: Moves Tabulating Drops Writing Proving Asking Playing);
    let results = [GameResult::Won, GameResult::Drawn, GameResult::Lost, GameResult::Forfeited];
    assert_eq!(results.map(GameResult::name), ["won", "drawn", "lost", "forfeited"]);
    assert_eq!([Opponent::Random, Opponent::Perfect].map(Opponent::name), ["random", "perfect"]);
}

#[test]
fn the_routes_are_still_listed() {
    let released = "query analysis review move read puzzle rules stats results proof";
    for route in released.split(' ') {
        assert!(Request::ROUTES.contains(&route), "{route}");
    }
}
