//! `teeko serve`: the web explorer and the HTTP API.

mod api;
mod connections;
mod guard;
mod response;
mod site;

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use teeko::Solver;
use teeko::api::Service;
use teeko::database::Catalog;
use teeko::progress::Watch;
use tokio::net::TcpListener;

use self::api::Api;
use self::connections::SHUTDOWN_TIMEOUT;
use self::guard::Hosts;
use self::site::Site;
use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::output;
use crate::selection::Selection;

const EXAMPLES: &str = "\
Examples:
  teeko serve --open
  teeko serve --port 0 --goals advanced
  curl \"http://127.0.0.1:8335/api/query?moves=c3+b2\"";

/// Enough for the page's results view, which opens many variants at once.
const MAX_OPEN_DATABASES: usize = 24;

/// Set at shutdown, to cancel a solve that is running.
static STOPPED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port to listen on; 0 picks a free port
    #[arg(long, value_name = "N", default_value_t = 8335)]
    port: u16,
    /// The address to listen on. Any address but a loopback one lets other machines connect
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// Also answer requests for this host name, such as a reverse proxy's. May be repeated
    #[arg(long, value_name = "NAME", value_parser = guard::host_name)]
    public_host: Vec<String>,
    /// Disconnect a client that takes this long to send its headers, or stops reading for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,
    /// Open the page in a browser
    #[arg(long)]
    open: bool,
    /// Stop storing new databases once the stored ones for boards up to 5×5 take this much disk
    /// [default: 500]
    #[arg(long, value_name = "MB")]
    max_disk: Option<u32>,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    if flags.no_store && args.max_disk.is_some() {
        return Err(Failure::usage(
            "--max-disk limits the databases that are stored, but --no-store stores none: \
             leave out one of the two",
        ));
    }
    let selection = Selection::new(flags)?;
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    // The solver gets its own threads, so that a solve never waits for a scan in the shared pool.
    let solver =
        Solver::from_env().threads(cores).watch(Watch::new().cancel_when(|| STOPPED.load(Relaxed)));
    let catalog = selection.catalog(solver).unmapped();
    let budget = args.max_disk.map(|megabytes| u64::from(megabytes) * 1_000_000);
    let catalog = budget.into_iter().fold(catalog, Catalog::disk_budget);
    let api = Api::new(Service::new(catalog, MAX_OPEN_DATABASES), selection.rules, cores.get());
    drop(selection);

    let runtime = tokio::runtime::Runtime::new().map_err(failed)?;
    let served = runtime.block_on(serve(Arc::new(api), args));
    STOPPED.store(true, Relaxed);
    // Give a cancelled solve time to remove its temporary file, but do not wait for a long scan.
    runtime.shutdown_timeout(SHUTDOWN_TIMEOUT);
    served
}

fn failed(error: io::Error) -> Failure {
    Failure::Failed(format!("the server failed: {error}"))
}

async fn serve(api: Arc<Api>, args: &Args) -> Fallible {
    let stop = shutdown_signal().map_err(failed)?;
    let Args { host, port, .. } = args;
    let bound = TcpListener::bind((host.trim_matches(['[', ']']), *port)).await;
    let listener = bound.map_err(|error| {
        Failure::Failed(format!(
            "cannot listen on {host}:{port}: {error}. Choose another --port or --host"
        ))
    })?;
    let address = listener.local_addr().map_err(failed)?;
    let hosts = if address.ip().is_loopback() || !args.public_host.is_empty() {
        Hosts::LocalOr(args.public_host.clone())
    } else {
        Hosts::Any
    };

    let url = format!("http://{address}/");
    output::line(format_args!("Serving Teeko at {url} (Ctrl-C stops it)"))?;
    if args.open
        && let Err(error) = open::that_detached(&url)
    {
        output::warning(format_args!("cannot open a browser ({error}): go to {url} yourself"));
    }

    let client_timeout = Duration::from_secs(args.timeout.into());
    connections::serve(listener, Arc::new(Site { hosts, api }), client_timeout, stop).await;
    Ok(())
}

/// Returns a future that completes on Ctrl-C or `SIGTERM`. The handlers are installed by this call,
/// not by the first poll, so that a signal during start-up also shuts the server down cleanly.
#[cfg(unix)]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
