//! The library's speed. `benches/commands.sh` times whole processes.

#[path = "../tests/support/plain_solver.rs"]
mod plain_solver;

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use plain_solver::PlainSolver;
use teeko::analysis::Filter;
use teeko::database::Index;
use teeko::proof::Verifier;
use teeko::{Database, Position, Rules, Solver};

/// Enough to touch the whole table, so that the probes miss the CPU's small caches, as in use.
const POSITIONS: usize = 500_000;

fn solve_standard(folder: &tempfile::TempDir) -> Database {
    Solver::new().solve_to(&Rules::STANDARD, folder.path().join("db")).unwrap().database
}

fn look_ups(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let database = solve_standard(&folder);
    let index = Index::new(&Rules::STANDARD);
    let positions: Vec<Position> = database
        .sample(&Filter::default(), 1)
        .unwrap()
        .take(POSITIONS)
        .map(Result::unwrap)
        .collect();
    let mut group = criterion.benchmark_group("look-up");
    group.throughput(Throughput::Elements(POSITIONS as u64)).sample_size(20);
    group.bench_function("rank", |bench| {
        bench.iter(|| positions.iter().filter_map(|p| index.rank(p)).sum::<usize>())
    });
    group.bench_function("probe, many at once", |bench| {
        bench.iter(|| {
            positions.chunks(1000).for_each(|p| _ = black_box(database.values(p).unwrap()))
        })
    });
    group.bench_function("probe, one at a time", |bench| {
        bench.iter(|| positions.iter().for_each(|p| _ = black_box(database.value(p).unwrap())))
    });
    group.bench_function("best move by value", |bench| {
        bench.iter(|| {
            positions.iter().for_each(|p| _ = black_box(database.best_move_by_value(p).unwrap()))
        })
    });
    group.bench_function("best move", |bench| {
        bench.iter(|| positions.iter().for_each(|p| _ = black_box(database.best_move(p).unwrap())))
    });
}

/// The time spent solving, without the writing.
fn solves(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let small = Rules::builder().board(4).build().unwrap();
    let with_threads = |threads| Solver::new().threads(NonZeroUsize::new(threads).unwrap());
    let mut group = criterion.benchmark_group("solve");
    group.sample_size(10);
    for (name, solver, rules) in [
        ("5x5, two threads", with_threads(2), Rules::STANDARD),
        ("5x5, two threads, portable", with_threads(2).portable(true), Rules::STANDARD),
        ("4x4, one thread", with_threads(1), small),
    ] {
        let solve = |_| solver.solve_to(&rules, folder.path().join("db")).unwrap().solving;
        group.bench_function(name, |bench| {
            bench.iter_custom(|count| (0..count).map(solve).sum::<Duration>())
        });
    }
    group.bench_function("4x4, plain solver", |bench| {
        bench.iter(|| PlainSolver::new(&small, "line,square2").solve())
    });
}

fn proof(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let database = solve_standard(&folder);
    let mut group = criterion.benchmark_group("verify");
    group.sample_size(10).bench_function("5x5", |bench| {
        bench.iter(|| assert!(Verifier::new().verify(&database).unwrap().holds()))
    });
}

criterion_group!(benches, look_ups, solves, proof);
criterion_main!(benches);
