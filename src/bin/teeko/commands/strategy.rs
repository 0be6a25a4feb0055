//! `teeko strategy`: the winner's move in each position that can follow from a won position.

use teeko::analysis::{Strategy, StrategyEntry};
use teeko::wording;

use crate::failure::Fallible;
use crate::flags::{DoubtWarnings, GlobalFlags, Opening};
use crate::selection::Selection;
use crate::text::{
    BOLD, styled, {self},
};
use crate::{board, output};

const EXAMPLES: &str = "\
Examples:
  teeko strategy --goals advanced
  teeko strategy --moves \"c3 a1\" --json";

/// A player can find a win this short unaided, so the diagrams leave such positions out.
const OBVIOUS_WIN_PLIES: u16 = 3;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    opening: Opening,
    /// Print JSON, which includes the short wins that the text leaves out
    #[arg(long)]
    json: bool,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let selection = Selection::new(flags)?;
    let mut warnings = DoubtWarnings::default();
    let position = args.opening.record(&selection.rules, &mut warnings)?.position();
    let database = selection.open()?;
    let strategy = database.strategy(&position)?;
    if args.json {
        return output::json(&warnings.attach(strategy));
    }
    let verdict = styled(BOLD, wording::verdict(&position, database.value(&position)?) + ".");
    let heading =
        format!("{}\nPosition: {position}\n{verdict}", text::rules_line(database.rules()));
    output::paragraphs([heading].into_iter().chain(paragraphs(&strategy)?))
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
        let diagrams = group.iter().copied().map(diagram).collect::<Fallible<Vec<_>>>()?;
        paragraphs.push(text::side_by_side(&diagrams));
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

fn diagram(&StrategyEntry { position, choice, .. }: &StrategyEntry) -> Fallible<String> {
    let caption = if position.chooser() == position.to_move() {
        format!("play {choice}")
    } else {
        format!("put {} on {choice}", position.to_move())
    };
    Ok(format!("     {caption}\n{}", board::stones(&position.play(choice)?, Some(choice))))
}
