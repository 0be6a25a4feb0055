//! `teeko serve`: the web explorer and the HTTP API.

mod api;
mod guard;
mod page;
mod refusal;
mod request;
mod shelf;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use self::refusal::Refusal;
use self::shelf::Shelf;
use crate::context::Context;
use crate::failure::{Failure, Fallible};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  teeko serve --open
  teeko serve --port 0 --goals advanced
  curl 'http://127.0.0.1:8335/api/query?moves=c3+b2'";

/// How long open requests get to finish after Ctrl-C.
const GRACE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8335)]
    port: u16,
    /// The address to listen on. Anything but loopback opens the server to other machines
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// Open the page in a browser
    #[arg(long)]
    open: bool,
    /// Stop storing the databases that requests ask for once those up to 5×5 take this much
    #[arg(long, value_name = "MB", default_value_t = 500)]
    max_disk: u32,
}

pub fn run(context: &Context, args: &Args) -> Fallible {
    let selection = context.select()?;
    let store = context.store().inspect_err(|error| output::warning(error)).ok();
    let shelf = Shelf::new(
        store,
        selection.rules,
        context.db.clone(),
        u64::from(args.max_disk) * 1_000_000,
    );
    let runtime = tokio::runtime::Runtime::new().map_err(failed)?;
    let served = runtime.block_on(serve(Arc::new(shelf), args));
    // Long enough for a solve to finish its file, but not for a count over a large board.
    runtime.shutdown_timeout(GRACE);
    served
}

fn failed(error: io::Error) -> Failure {
    Failure::Failed(format!("the server failed: {error}"))
}

async fn serve(shelf: Arc<Shelf>, args: &Args) -> Fallible {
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
    let router = Router::new()
        .merge(page::routes())
        .merge(api::routes().with_state(shelf))
        .fallback(async || {
            Refusal::new(StatusCode::NOT_FOUND, "there is no such route: the page is at /")
        })
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "every route takes GET")
        })
        .layer(middleware::from_fn_with_state(address.ip().is_loopback(), guard::guard));

    let url = format!("http://{address}/");
    output::line(format_args!("Serving Teeko at {url} (Ctrl-C stops it)"))?;
    if args.open
        && let Err(error) = open::that_detached(&url)
    {
        output::warning(format_args!("cannot open a browser ({error}): go to {url} yourself"));
    }

    let (stop, stopped) = oneshot::channel::<()>();
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let server = axum::serve(listener, router.into_make_service())
        .with_graceful_shutdown(async { drop(stopped.await) });
    let deadline = async {
        stop_requested.await;
        drop(stop);
        tokio::time::sleep(GRACE).await;
    };
    tokio::select! {
        served = server => served.map_err(failed),
        () = deadline => Ok(()),
    }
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
