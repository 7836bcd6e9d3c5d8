//! Every route, and which checks stand before it.

use std::sync::Arc;

use axum::Router;
use axum::handler::Handler;
use axum::http::Method;
use axum::middleware::{from_fn, from_fn_with_state, map_response_with_state};
use axum::routing::{MethodRouter, on};

use crate::api::{self, account, booking, connections, keys, notifications, renders, sharing, shows, sign_in};
use crate::oauth::{self, consent, discovery};
use crate::pages::{self, invitation, login, unsubscribe};
use crate::{Web, bridge, console, cookies, files, guard, mcp, metrics, socket, studio};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Also answers outside the base path, and takes no notice of cookies.
    Public,
    /// Takes no notice of cookies.
    Program,
    /// Decides for itself what to do with someone signed out.
    Open,
    SignedIn,
    /// Signed in, and a write has Studio's header.
    Upload,
    /// As an upload, and a write is JSON.
    Studio,
    /// Behind [`console::gate`].
    Console,
}

struct Route {
    method: Method,
    path: &'static str,
    kind: Kind,
    handler: MethodRouter<Arc<Web>>,
}

fn route<T: 'static>(method: Method, path: &'static str, kind: Kind, handler: impl Handler<T, Arc<Web>>) -> Route {
    Route { handler: on(method.clone().try_into().expect("the method is a usual one"), handler), method, path, kind }
}

macro_rules! table {
    ($($kind:ident { $($method:ident $path:literal => $handler:path,)+ })+) => {
        fn table() -> Vec<Route> {
            vec![$($(route(Method::$method, $path, Kind::$kind, $handler),)+)+]
        }
    };
}

table! {
    Public {
        GET "/healthz" => api::health,
        GET "/releases/{version}/{file}" => files::releases::download,
        GET "/.well-known/oauth-protected-resource" => discovery::resource,
        GET "/.well-known/oauth-protected-resource/{*under}" => discovery::resource,
        GET "/.well-known/oauth-authorization-server" => discovery::server,
        GET "/.well-known/oauth-authorization-server/{*under}" => discovery::server,
        GET "/.well-known/openid-configuration" => discovery::as_openid,
        GET "/.well-known/openid-configuration/{*under}" => discovery::as_openid,
        GET "/authorize" => consent::guessed_address,
        POST "/token" => oauth::token,
        POST "/register" => oauth::register,
    }
    Program {
        POST "/mcp" => mcp::serve,
        GET "/mcp" => mcp::serve,
        DELETE "/mcp" => mcp::serve,
        GET "/bridge" => bridge::open,
        GET "/links/{token}/{name}" => files::shows::by_link,
        GET "/api/studios" => booking::directory,
        GET "/oauth/keys" => discovery::keys,
        POST "/oauth/register" => oauth::register,
        POST "/oauth/token" => oauth::token,
        POST "/oauth/revoke" => oauth::revoke,
    }
    Open {
        GET "/oauth/authorize" => consent::page,
        POST "/oauth/authorize" => consent::answer,
        GET "/" => pages::front_door,
        GET "/login" => login::page,
        POST "/logout" => login::sign_out,
        GET "/studio" => pages::front_door,
        GET "/studio/" => studio::index,
        GET "/studio/{*file}" => studio::file,
        GET "/invitations/{token}" => invitation::page,
        POST "/invitations/{token}" => invitation::answer,
        GET "/unsubscribe" => unsubscribe::page,
        POST "/unsubscribe" => unsubscribe::stop,
        GET "/ws" => socket::open,
        POST "/api/auth/request" => sign_in::request,
        POST "/api/auth/verify" => sign_in::verify,
        POST "/api/logout" => sign_in::logout,
        POST "/api/waitlist" => sign_in::waitlist,
        GET "/api/signed-in" => account::signed_in,
        POST "/api/runner/pair" => renders::pair,
        POST "/api/runner/errands" => files::errands::take,
        GET "/api/runner/errands/{id}" => files::errands::parcel,
        POST "/api/runner/errands/{id}" => files::errands::report,
        PUT "/api/runner/errands/{id}" => files::errands::deliver,
    }
    SignedIn {
        GET "/api/me" => account::me,
        POST "/api/me/language" => account::choose_language,
        GET "/api/sessions" => account::sessions,
        DELETE "/api/sessions/{id}" => account::end_session,
        GET "/api/usage" => account::usage,
        GET "/api/session" => shows::session,
        GET "/api/booking/sessions/{id}/credits.csv" => booking::credits,
        GET "/api/booking/sessions/{id}/lines.pdf" => booking::lines,
        GET "/api/file" => files::shows::file,
    }
    Upload {
        POST "/api/uploads" => files::packs::upload,
    }
    Studio {
        PATCH "/api/me" => account::rename,
        GET "/api/claude" => keys::claude,
        POST "/api/claude/key" => keys::connect_claude,
        DELETE "/api/claude/key" => keys::disconnect_claude,
        GET "/api/voices" => keys::voices,
        POST "/api/voices/key" => keys::connect_voices,
        DELETE "/api/voices/key" => keys::disconnect_voices,
        POST "/api/booking/{tool}" => booking::tool,
        GET "/api/mcp" => connections::read,
        POST "/api/mcp/tokens" => connections::make_token,
        DELETE "/api/mcp/connections/{id}" => connections::end,
        POST "/api/mcp/plan-chat" => connections::switch_plan_chat,
        GET "/api/shows" => shows::list,
        POST "/api/shows" => shows::make,
        DELETE "/api/shows/{show}" => shows::delete,
        POST "/api/shows/{show}/open" => shows::open,
        POST "/api/shows/{show}/duplicate" => shows::duplicate,
        POST "/api/shows/{show}/archive" => shows::archive,
        GET "/api/shows/{show}/pack" => files::packs::download,
        GET "/api/shows/{show}/people" => sharing::people,
        POST "/api/shows/{show}/people" => sharing::invite,
        PATCH "/api/shows/{show}/people/{person}" => sharing::change_role,
        DELETE "/api/shows/{show}/people/{person}" => sharing::remove,
        PATCH "/api/shows/{show}/sharing" => sharing::change_sharing,
        POST "/api/shows/{show}/leave" => sharing::leave,
        GET "/api/shows/{show}/invitations" => sharing::invitations,
        POST "/api/shows/{show}/invitations" => sharing::invite,
        POST "/api/shows/{show}/invitations/{id}/resend" => sharing::resend,
        DELETE "/api/shows/{show}/invitations/{id}" => sharing::revoke,
        GET "/api/invitations" => sharing::my_invitations,
        POST "/api/invitations/{id}/accept" => sharing::accept,
        POST "/api/invitations/{id}/decline" => sharing::decline,
        GET "/api/shows/{show}/requests" => sharing::requests,
        POST "/api/shows/{show}/requests" => sharing::ask_for_access,
        POST "/api/shows/{show}/requests/{id}/approve" => sharing::approve_request,
        POST "/api/shows/{show}/requests/{id}/decline" => sharing::decline_request,
        GET "/api/shows/{show}/transfer" => sharing::offer,
        POST "/api/shows/{show}/transfer" => sharing::make_offer,
        DELETE "/api/shows/{show}/transfer" => sharing::withdraw_offer,
        POST "/api/shows/{show}/transfer/accept" => sharing::accept_offer,
        POST "/api/shows/{show}/transfer/decline" => sharing::decline_offer,
        GET "/api/renders/estimate" => renders::estimate,
        GET "/api/runners" => renders::runners,
        POST "/api/runners" => renders::begin_pairing,
        DELETE "/api/runners/{id}" => renders::unpair,
        GET "/api/notifications" => notifications::list,
        POST "/api/notifications/read" => notifications::mark_read,
        GET "/api/notifications/prefs" => notifications::prefs,
        PATCH "/api/notifications/prefs" => notifications::change_prefs,
    }
    Console {
        GET "/admin" => console::overview::page,
        GET "/admin/" => console::overview::page,
        GET "/admin/users" => console::users::list,
        POST "/admin/users/add" => console::users::add,
        POST "/admin/users/invite" => console::users::invite,
        POST "/admin/users/resend" => console::users::resend,
        POST "/admin/users/revoke" => console::users::revoke,
        POST "/admin/users/let-in" => console::users::let_in,
        POST "/admin/users/take-off-waitlist" => console::users::take_off_waitlist,
        GET "/admin/users/{id}" => console::users::page,
        POST "/admin/users/{id}/{change}" => console::users::change,
        GET "/admin/shows" => console::shows::list,
        GET "/admin/shows/{owner}/{show}" => console::shows::page,
        POST "/admin/shows/{owner}/{show}/stop" => console::shows::stop,
        GET "/admin/studios" => console::studios::list,
        POST "/admin/studios/add" => console::studios::add,
        POST "/admin/studios/add-owner" => console::studios::add_owner,
        POST "/admin/studios/close" => console::studios::close,
        POST "/admin/studios/user-type" => console::studios::set_user_type,
        GET "/admin/operations" => console::operations::page,
        POST "/admin/operations/test-mail" => console::operations::test_mail,
        POST "/admin/renders/{render}/cancel" => console::operations::cancel_render,
        GET "/admin/settings" => console::settings::page,
        POST "/admin/settings/{section}" => console::settings::save,
        GET "/admin/audit" => console::audit::page,
        GET "/admin/audit.csv" => console::audit::export,
    }
}

/// Each route as `METHOD /path`, without the base path.
pub fn routes() -> Vec<String> {
    names(|kind| kind != Kind::Console)
}

/// As [`routes`], for the admin console's.
pub fn console_routes() -> Vec<String> {
    names(|kind| kind == Kind::Console)
}

fn names(wanted: fn(Kind) -> bool) -> Vec<String> {
    table().iter().filter(|route| wanted(route.kind)).map(|route| format!("{} {}", route.method, route.path)).collect()
}

pub(crate) fn router(web: Arc<Web>) -> Router {
    let (mut router, mut console) = (Router::new(), Router::new());
    for Route { method, path, kind, mut handler } in table() {
        if kind == Kind::Console {
            console = console.route(&web.at(path), handler);
            continue;
        }
        // The last layer is the first to see a request.
        if kind == Kind::Studio && !method.is_safe() {
            handler = handler.route_layer(from_fn(guard::only_json_writes));
        }
        if matches!(kind, Kind::Studio | Kind::Upload) && !method.is_safe() {
            handler = handler.route_layer(from_fn(guard::only_studio_writes));
        }
        if matches!(kind, Kind::Studio | Kind::Upload | Kind::SignedIn) {
            handler = handler.route_layer(from_fn(guard::only_signed_in));
        }
        if !matches!(kind, Kind::Public | Kind::Program) {
            handler = handler.route_layer(from_fn_with_state(web.clone(), cookies::keep_hint_true));
        }
        if !web.address.base.is_empty() && (kind == Kind::Public || path == "/") {
            router = router.route(if path == "/" { &web.address.base } else { path }, handler.clone());
        }
        router = router.route(&web.at(path), handler);
    }
    let console = console.fallback(pages::not_found).with_state(web.clone());
    router
        .fallback_service(Router::new().fallback_service(console).layer(from_fn_with_state(web.clone(), console::gate)))
        .layer(from_fn_with_state(web.clone(), guard::refuse_other_sites))
        .layer(from_fn(guard::add_safe_headers))
        .layer(map_response_with_state(web.clone(), metrics::count))
        .with_state(web)
}
