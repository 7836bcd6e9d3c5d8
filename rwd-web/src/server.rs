//! Accepting connections, with limits on how many there are and how slowly they may ask.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rw_wire::Fd;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

const MAX_CONNECTIONS: usize = 4096;
const MAX_HEADER_BYTES: usize = 64 * 1024;
const TIME_FOR_HEADERS: Duration = Duration::from_secs(30);
/// Lets open sockets say goodbye.
const LAST_WORDS: Duration = Duration::from_millis(50);

pub fn listener(socket: Fd) -> io::Result<TcpListener> {
    let listener = std::net::TcpListener::from(socket.0);
    listener.set_nonblocking(true)?;
    TcpListener::from_std(listener)
}

pub async fn serve(listener: TcpListener, routes: Router, stop: impl Future<Output = ()>) {
    let room = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let accept = async {
        while let Ok(place) = room.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let connection = converse(stream, peer, routes.clone());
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

async fn converse(stream: TcpStream, peer: SocketAddr, routes: Router) {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIME_FOR_HEADERS).max_buf_size(MAX_HEADER_BYTES);
    // A visitor who hangs up or talks nonsense is not worth a line in the log.
    let _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
}
