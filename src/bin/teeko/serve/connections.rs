//! Accepts connections, and hangs up on those that stall.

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
pub const GRACE: Duration = Duration::from_secs(2);

/// The wait after a failed accept, which mostly means that no file descriptor is free.
const RESPITE: Duration = Duration::from_millis(50);

pub async fn serve(
    listener: TcpListener,
    site: Arc<Site>,
    patience: Duration,
    stop: impl Future<Output = ()>,
) {
    let (mut http, mut stop, open) = (http1::Builder::new(), pin!(stop), GracefulShutdown::new());
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        let Ok((stream, _)) = accepted else {
            tokio::time::sleep(RESPITE).await;
            continue;
        };
        // Without it answers are only slower.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(patience));
        let site = Arc::clone(&site);
        let respond = service_fn(move |request: hyper::Request<_>| {
            let site = Arc::clone(&site);
            async move { Ok::<_, Infallible>(site.respond(&request.into_parts().0).await) }
        });
        tokio::spawn(open.watch(http.serve_connection(TokioIo::new(Box::pin(stream)), respond)));
    }
    drop(listener);
    let _ = tokio::time::timeout(GRACE, open.shutdown()).await;
}
