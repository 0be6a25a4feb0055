//! `teeko strategy`: the winner's move against every defence, or a book that holds a draw.

use teeko::analysis::{Book, BookEntry, Strategy, StrategyEntry};
use teeko::{Move, Position, wording};

use crate::failure::Fallible;
use crate::flags::{DoubtWarnings, GlobalFlags, Opening, side_parser};
use crate::selection::Selection;
use crate::text::{self, BOLD, styled};
use crate::{board, output};

const EXAMPLES: &str = "\
Examples:
  teeko strategy --goals advanced
  teeko strategy --as black
  teeko strategy --moves \"c3 a1\" --json";

/// A player can find a win this short unaided, so the diagrams leave such positions out.
const OBVIOUS_WIN_PLIES: u16 = 3;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    opening: Opening,
    /// In a drawn position, give this side a book for the drops that never loses: black or red
    #[arg(long = "as", value_name = "SIDE", hide_possible_values = true, value_parser = side_parser())]
    side: Option<String>,
    /// Print JSON, which includes the short wins that the text leaves out
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let selection = Selection::new(flags)?;
    let mut warnings = DoubtWarnings::default();
    let position = args.opening.record(&selection.rules, &mut warnings)?.position();
    let reader = args.opening.reading.reader()?;
    let side = args.side.as_ref().map(|side| reader.side(side)).transpose()?;
    let database = selection.open()?;
    let body = match side {
        Some(side) if args.json => {
            return output::json(&warnings.attach(database.book(&position, side)?));
        }
        None if args.json => return output::json(&warnings.attach(database.strategy(&position)?)),
        Some(side) => book_paragraphs(&database.book(&position, side)?)?,
        None => paragraphs(&database.strategy(&position)?)?,
    };
    let verdict = styled(BOLD, wording::verdict(&position, database.value(&position)?) + ".");
    let heading =
        format!("{}\nPosition: {position}\n{verdict}", text::rules_line(database.rules()));
    output::paragraphs([heading].into_iter().chain(body))
}

fn book_paragraphs(Book { side, entries, .. }: &Book) -> Fallible<Vec<String>> {
    if entries.is_empty() {
        return Ok(vec![format!("{side} has no drop left to choose.")]);
    }
    let key = format!(
        "To hold the draw as {side}, find your position below, rotated or mirrored if need be, and \
         play its move. Each diagram shows the board after the move: [B] or [R] is the stone just \
         played. A ! marks the only move that holds. If your position is not shown, your opponent \
         has gone wrong, and `teeko query` shows how to win."
    );
    let mut paragraphs = vec![text::wrap(&key, "")];
    for group in entries.chunk_by(|a, b| a.position.stone_count() == b.position.stone_count()) {
        let positions = text::counted(group.len() as u64, "position", "positions");
        let drop = group[0].position.stone_count() + 1;
        paragraphs.push(styled(BOLD, format!("Drop {drop} of the game ({positions}):")));
        let marked = |entry: &BookEntry| {
            diagram(&entry.position, entry.choice, if entry.is_only_move { "!" } else { "" })
        };
        paragraphs
            .push(text::side_by_side(&group.iter().map(marked).collect::<Fallible<Vec<_>>>()?));
    }
    Ok(paragraphs)
}

/// The paragraphs that show the strategy as diagrams. If the first position is itself an obvious
/// win, the positions at its distance are shown anyway.
fn paragraphs(&Strategy { winner, plies, ref entries, .. }: &Strategy) -> Fallible<Vec<String>> {
    let Some(first) = entries.first() else { return Ok(Vec::new()) };
    let shortest_shown = first.plies.min(OBVIOUS_WIN_PLIES + 1);
    let (shown, omitted): (Vec<&StrategyEntry>, Vec<_>) =
        entries.iter().partition(|entry| entry.plies >= shortest_shown);
    let mut key = format!(
        "To win as {winner}, find your position below, rotated or mirrored if need be, and play its \
         move. Each diagram shows the board after the move: [B] or [R] is the stone just played, and \
         (·) is the cell that it left."
    );
    if shown.iter().any(|entry| entry.plies > plies) {
        key += " If the loser gives away more points, the game can last longer.";
    }
    let mut paragraphs = vec![text::wrap(&key, "")];
    for group in shown.chunk_by(|a, b| a.plies == b.plies) {
        let distance = text::counted(group[0].plies, "ply", "plies");
        paragraphs.push(styled(BOLD, format!("{distance} from the end:")));
        let diagrams = group.iter().map(|entry| diagram(&entry.position, entry.choice, ""));
        paragraphs.push(text::side_by_side(&diagrams.collect::<Fallible<Vec<_>>>()?));
    }
    if !omitted.is_empty() {
        let closing = format!(
            "In any position that is not shown, complete a goal or make a threat that cannot be met, \
             and win in three plies or fewer. --json lists these too: {}.",
            text::counted(omitted.len() as u64, "more position", "more positions")
        );
        paragraphs.push(text::wrap(&closing, ""));
    }
    Ok(paragraphs)
}

fn diagram(position: &Position, choice: Move, mark: &str) -> Fallible<String> {
    let caption = if position.chooser() == position.to_move() {
        format!("play {choice}")
    } else {
        format!("put {} on {choice}", position.to_move())
    };
    Ok(format!("     {caption}{mark}\n{}", board::stones(&position.play(choice)?, Some(choice))))
}
