//! Accepts connections, and closes any connection that stalls.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutWriter;

use super::site::Site;

/// How long open requests get to finish after Ctrl-C.
pub const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);

/// The wait after a failed accept, which usually means that no file descriptor is free.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(50);

pub async fn serve(
    listener: TcpListener,
    site: Arc<Site>,
    client_timeout: Duration,
    stop: impl Future<Output = ()>,
) {
    let mut stop = pin!(stop);
    let connections = GracefulShutdown::new();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(client_timeout);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        let Ok((stream, _)) = accepted else {
            tokio::time::sleep(ACCEPT_RETRY_DELAY).await;
            continue;
        };
        // If this fails, the connection still works, only more slowly.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(client_timeout));
        let site = Arc::clone(&site);
        let respond = service_fn(move |request: hyper::Request<_>| {
            let site = Arc::clone(&site);
            async move { Ok::<_, Infallible>(site.respond(&request.into_parts().0).await) }
        });
        let connection = http.serve_connection(TokioIo::new(Box::pin(stream)), respond);
        tokio::spawn(connections.watch(connection));
    }
    drop(listener);
    let _ = tokio::time::timeout(SHUTDOWN_TIMEOUT, connections.shutdown()).await;
}
