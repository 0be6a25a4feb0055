//! `teeko strategy`.

use teeko::analysis::{Strategy, StrategyEntry};
use teeko::api::{StrategyReport, wording};

use crate::failure::Fallible;
use crate::flags::{DoubtWarnings, GlobalFlags, Opening};
use crate::output;
use crate::selection::Selection;
use crate::text::style::{BOLD, styled};
use crate::text::{self, board, layout, numbers};

const EXAMPLES: &str = "\
Examples:
  teeko strategy --goals advanced
  teeko strategy --moves 'c3 a1' --json";

/// A win this near can be seen at the board, so the book leaves it out.
const SEEN_AT_THE_BOARD: u16 = 3;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    opening: Opening,
    /// Print every entry, as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let selection = Selection::new(flags)?;
    let position = args.opening.record(&selection.rules, &mut DoubtWarnings::default())?.position();
    let database = selection.open()?;
    let strategy = database.strategy(&position)?;
    if args.json {
        return output::json(&StrategyReport::new(&position, &strategy));
    }
    let verdict = styled(BOLD, wording::verdict(&position, database.value(&position)?) + ".");
    let heading =
        format!("{}\nPosition: {position}\n{verdict}", text::rules_line(database.rules()));
    output::paragraphs([heading].into_iter().chain(book(&strategy)?))
}

/// The key positions, which are all of them if the win is near from the start.
fn book(&Strategy { winner, plies, ref entries, .. }: &Strategy) -> Fallible<Vec<String>> {
    let Some(first) = entries.first() else { return Ok(Vec::new()) };
    let shortest_shown = first.plies.min(SEEN_AT_THE_BOARD + 1);
    let (shown, near): (Vec<&StrategyEntry>, Vec<_>) =
        entries.iter().partition(|entry| entry.plies >= shortest_shown);
    let mut key = format!(
        "To win as {winner}, find the position below, turned or mirrored as need be, and play its move. \
         Each diagram has the move made: [B] or [R] has just arrived, from (·) if it moved."
    );
    if shown.iter().any(|entry| entry.plies > plies) {
        key += " A defence that gives away more points can last longer.";
    }
    let mut paragraphs = vec![layout::wrap(&key, "")];
    for alike in shown.chunk_by(|a, b| a.plies == b.plies) {
        paragraphs.push(styled(
            BOLD,
            format!("{} from the end:", numbers::counted(alike[0].plies, "ply", "plies")),
        ));
        let diagrams = alike.iter().copied().map(diagram).collect::<Fallible<Vec<_>>>()?;
        paragraphs.push(layout::side_by_side(&diagrams));
    }
    if !near.is_empty() {
        let closing = format!(
            "In any position that is not shown, complete a goal or make a threat that cannot be met, \
             and win in three plies or fewer. --json also has those: {}.",
            numbers::counted(near.len() as u64, "more position", "more positions")
        );
        paragraphs.push(layout::wrap(&closing, ""));
    }
    Ok(paragraphs)
}

fn diagram(&StrategyEntry { position, choice, .. }: &StrategyEntry) -> Fallible<String> {
    let caption = match position.chooser() == position.to_move() {
        true => format!("play {choice}"),
        false => format!("put {} on {choice}", position.to_move()),
    };
    Ok(format!("     {caption}\n{}", board::stones(&position.play(choice)?, Some(choice))))
}
