//! Accepting connections, with limits on how many there are and how slowly they may ask.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use futures_util::StreamExt;
use hyper::body::{Body, Bytes, Frame, Incoming, SizeHint};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rw_wire::Fd;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use crate::intake::{Allowance, Meter, Metered};

const MAX_CONNECTIONS: usize = 4096;
const MAX_HEADER_BYTES: usize = 64 * 1024;
const TIME_FOR_HEADERS: Duration = Duration::from_secs(30);
const TIME_TO_LINGER: Duration = Duration::from_secs(30);
/// Lets open sockets say goodbye.
const LAST_WORDS: Duration = Duration::from_millis(50);

pub fn listener(socket: Fd) -> io::Result<TcpListener> {
    let listener = std::net::TcpListener::from(socket.0);
    listener.set_nonblocking(true)?;
    TcpListener::from_std(listener)
}

pub async fn serve(listener: TcpListener, routes: Router, stop: impl Future<Output = ()>) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let allowance = Arc::new(Allowance::default());
    let accept = async {
        while let Ok(place) = room.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let connection = converse(stream, peer, Meter::new(allowance.clone()), routes.clone());
                    tokio::spawn(async move { (connection.await, place) });
                }
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    };
    tokio::select! {
        () = accept => {}
        () = stop => tokio::time::sleep(LAST_WORDS).await,
    }
}

async fn converse(stream: TcpStream, peer: SocketAddr, meter: Meter, routes: Router) {
    let _ = stream.set_nodelay(true);
    let stream = Metered(stream, meter.clone());
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer);
        request.extensions_mut().insert(meter.clone());
        routes.call(request.map(|body| Lingering(Some(body))))
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIME_FOR_HEADERS).max_buf_size(MAX_HEADER_BYTES);
    // A visitor who hangs up or talks nonsense is not worth a line in the log.
    let _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
}

/// A body that is read to its end even if its request is refused first. Many clients read no answer until they have
/// sent everything, and would otherwise see only a broken connection.
struct Lingering(Option<Incoming>);

impl Body for Lingering {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<hyper::Result<Frame<Bytes>>>> {
        self.0.as_mut().map_or(Poll::Ready(None), |body| Pin::new(body).poll_frame(context))
    }

    fn is_end_stream(&self) -> bool {
        self.0.as_ref().is_none_or(Incoming::is_end_stream)
    }

    fn size_hint(&self) -> SizeHint {
        self.0.as_ref().map(Incoming::size_hint).unwrap_or_default()
    }
}

impl Drop for Lingering {
    fn drop(&mut self) {
        if let Some(body) = self.0.take().filter(|body| !body.is_end_stream()) {
            let mut rest = axum::body::Body::new(body).into_data_stream();
            let discard = async move { while let Some(Ok(_)) = rest.next().await {} };
            tokio::spawn(tokio::time::timeout(TIME_TO_LINGER, discard));
        }
    }
}
