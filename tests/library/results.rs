//! The published table and page say what the solver says.

#[path = "../../examples/results/reachable.rs"]
mod reachable;
#[path = "../../examples/results/table.rs"]
mod table;

const TABLE: &str = include_str!("../../data/results.tsv");
const REACHABLE: &str = include_str!("../../data/reachable.tsv");

#[test]
fn the_results_table_is_true_up_to_five_by_five() {
    let rows: Vec<_> = TABLE.lines().collect();
    let rule_sets = table::rule_sets().unwrap();
    assert_eq!((rows[0], rows.len()), (table::HEADING, 1 + rule_sets.len()));
    for (rules, row) in rule_sets.iter().zip(&rows[1..]).filter(|(rules, _)| !rules.is_large()) {
        assert_eq!(
            table::row(&crate::solved(&teeko::wording::flags(&rules.options()))).unwrap(),
            *row
        );
    }
}

#[test]
fn the_table_of_reachable_positions_is_true_up_to_five_by_five() {
    let rows: Vec<_> = REACHABLE.lines().collect();
    let rule_sets = reachable::rule_sets().unwrap();
    assert_eq!((rows[0], rows.len()), (reachable::HEADING, 1 + rule_sets.len()));
    for (rules, row) in rule_sets.iter().zip(&rows[1..]).filter(|(rules, _)| !rules.is_large()) {
        assert_eq!(reachable::row(rules).unwrap(), *row);
    }
}

#[test]
fn the_results_page_shows_the_tables() {
    let page = include_str!("../../docs/results.md");
    assert_eq!(table::page(page, TABLE).unwrap() + &reachable::section(REACHABLE).unwrap(), page);
}
