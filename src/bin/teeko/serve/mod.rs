//! `teeko serve`: the web explorer and the HTTP API.

mod api;
mod connections;
mod guard;
mod page;
mod queue;
mod response;
mod site;

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use teeko::api::Service;
use tokio::net::TcpListener;

use self::api::Api;
use self::connections::GRACE;
use self::guard::Hosts;
use self::site::Site;
use crate::failure::{Failure, Fallible};
use crate::flags::GlobalFlags;
use crate::output;
use crate::selection::{self, Selection};

const EXAMPLES: &str = "\
Examples:
  teeko serve --open
  teeko serve --port 0 --goals advanced
  curl 'http://127.0.0.1:8335/api/query?moves=c3+b2'";

/// Enough for the results view.
const OPEN_DATABASES: usize = 24;

static STOPPED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8335)]
    port: u16,
    /// The address to listen on. Anything but loopback opens the server to other machines
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// Also answer to this host name, as a reverse proxy passes it on. May be repeated
    #[arg(long, value_name = "NAME", value_parser = guard::host_name)]
    public_host: Vec<String>,
    /// Hang up on a client that takes longer over a request's headers, or stops reading
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    timeout: u16,
    /// Open the page in a browser
    #[arg(long)]
    open: bool,
    /// Stop storing the databases that requests ask for once those up to 5×5 take this much
    #[arg(long, value_name = "MB", default_value_t = 500)]
    max_disk: u32,
}

pub fn run(flags: &GlobalFlags, args: &Args) -> Fallible {
    let selection = Selection::new(flags)?;
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    // With threads of its own, a solve never waits behind a scan in the shared pool.
    let solver = selection::solver().threads(cores).cancel_when(|| STOPPED.load(Relaxed));
    let catalog =
        selection.catalog(solver).unmapped().disk_budget(u64::from(args.max_disk) * 1_000_000);
    let api = Api::new(Service::new(catalog, OPEN_DATABASES), selection.rules, cores.get());
    drop(selection);

    let runtime = tokio::runtime::Runtime::new().map_err(failed)?;
    let served = runtime.block_on(serve(Arc::new(api), args));
    STOPPED.store(true, Relaxed);
    // Long enough for a solve to remove its file, but not for a count over a large board.
    runtime.shutdown_timeout(GRACE);
    served
}

fn failed(error: io::Error) -> Failure {
    Failure::Failed(format!("the server failed: {error}"))
}

async fn serve(api: Arc<Api>, args: &Args) -> Fallible {
    let stop_requested = stop_requested().map_err(failed)?;
    let listener = TcpListener::bind((args.host.trim_matches(['[', ']']), args.port))
        .await
        .map_err(|error| {
            let (host, port) = (&args.host, args.port);
            Failure::Failed(format!(
                "cannot listen on {host}:{port}: {error}. Choose another --port or --host"
            ))
        })?;
    let address = listener.local_addr().map_err(failed)?;
    let hosts = match address.ip().is_loopback() || !args.public_host.is_empty() {
        true => Hosts::LocalOr(args.public_host.clone()),
        false => Hosts::Any,
    };

    let url = format!("http://{address}/");
    output::line(format_args!("Serving Teeko at {url} (Ctrl-C stops it)"))?;
    if args.open
        && let Err(error) = open::that_detached(&url)
    {
        output::warning(format_args!("cannot open a browser ({error}): go to {url} yourself"));
    }

    let patience = Duration::from_secs(args.timeout.into());
    connections::serve(listener, Arc::new(Site { hosts, api }), patience, stop_requested).await;
    Ok(())
}

/// Listens from the moment that it is called, so that an early Ctrl-C is as clean as a late one.
#[cfg(unix)]
fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
