//! An HTTP server on loopback, for a stand-in.

use axum::Router;
use tokio::sync::oneshot;

/// It serves until it is dropped.
pub struct Server {
    pub url: String,
    _stop: oneshot::Sender<()>,
}

impl Server {
    pub fn start(routes: Router) -> Server {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let (url, (_stop, stopped)) = (format!("http://{}", listener.local_addr().unwrap()), oneshot::channel());
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                tokio::select! {
                    _ = axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), routes) => {}
                    _ = stopped => {}
                }
            })
        });
        Server { url, _stop }
    }
}
