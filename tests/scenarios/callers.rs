//! Every request from every caller, and frames that are not requests at all.

use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;

use rw_wire::Peer::{self, Auth, Operator, Render, Web};
use rw_wire::auth::*;
use rw_wire::fetch::*;
use rw_wire::mail::*;
use rw_wire::render::*;
use rw_wire::supervisor::*;
use rw_wire::unit::CONTROL_LIMIT;
use rw_wire::{Door, Email, Fd, Link, LinkError, Outcome, Protocol, Secret, ShowKey, UserId};

use crate::harness::{Appliance, DEADLINE, OWNER, Setup, is_root, probe_program};

const CALLERS: [Peer; 6] = [Operator, Web, Auth, Peer::Mail, Render, Peer::Fetch];
const SERVICES: [Peer; 5] = [Peer::Supervisor, Auth, Peer::Mail, Render, Peer::Fetch];

/// An appliance in which we can speak as one caller. Unless that is the operator, the probe takes its
/// place and is given a door to every service, which the real unit files never allow.
struct Impostor {
    caller: Peer,
    doors: OperatorDoors,
    appliance: Appliance,
}

impl Impostor {
    async fn of(caller: Peer) -> Impostor {
        let replace = |unit: &mut toml::Table| {
            unit["program"] = probe_program().to_str().unwrap().into();
            let others = SERVICES.iter().filter(|service| **service != caller).map(Peer::to_string);
            unit.insert("calls".into(), others.collect::<Vec<_>>().into());
        };
        let appliance = if caller == Operator {
            Setup::new()
        } else {
            Setup::new().unit(&format!("{caller}.toml"), replace)
        }
        .boot();
        let socket = operator_socket(&appliance.data(), |path| UnixStream::connect(path)).unwrap();
        let doors =
            Link::<(), _>::new(Fd(socket.into()), CONTROL_LIMIT).unwrap().receive().await.unwrap();
        Impostor { caller, doors, appliance }
    }

    /// A connection made by the caller, and the caller's door.
    async fn reach(&self, service: Peer) -> (Fd, Fd) {
        if self.caller == Operator {
            return (knock(&self.doors[&service]).await, self.doors[&service].try_clone().unwrap());
        }
        let mut probe = Link::new(knock(&self.doors[&self.caller]).await, CONTROL_LIMIT).unwrap();
        probe.send(&service).await.unwrap();
        probe.receive().await.unwrap()
    }

    async fn send_each<P: Protocol>(&self, table: Vec<(P, Peer)>) {
        assert_eq!(
            table.iter().map(|(request, _)| request.name()).collect::<Vec<_>>(),
            P::NAMES,
            "a request has no row"
        );
        for (request, rightful) in table.into_iter().filter(|_| self.caller != P::SERVICE) {
            let refused = match exchange(self.reach(P::SERVICE).await.0, &request).await {
                Ok(reply) => reply.is_err_and(|refusal| refusal.code == "wrong_caller"),
                Err(LinkError::Garbled(_)) => false, // A reply with something in it.
                Err(error) => panic!("{} from {}: {error}", request.name(), self.caller),
            };
            assert_eq!(refused, self.caller != rightful, "{} from {}", request.name(), self.caller);
        }
    }
}

async fn knock(door: &Fd) -> Fd {
    Door::new(door.try_clone().unwrap()).unwrap().knock().await.unwrap()
}

async fn exchange(connection: Fd, request: &impl Protocol) -> Result<Outcome<()>, LinkError> {
    let mut link = Link::new(connection, 1 << 20)?;
    link.send(&request).await?;
    link.receive().await
}

fn email() -> Email {
    "nobody@example.test".parse().unwrap()
}

fn user() -> UserId {
    "u_nobody".parse().unwrap()
}

fn show() -> ShowKey {
    ShowKey { owner: user(), show: "nothing".parse().unwrap() }
}

fn to_supervisor() -> Vec<(SupervisorRequest, Peer)> {
    vec![
        (GetStatus.into(), Operator),
        (Restart { unit: "nothing".into() }.into(), Operator),
        (ReadLog { unit: None, after: 0, count: 1 }.into(), Operator),
        (CheckFolders.into(), Operator),
        (StartDaemon(show()).into(), Auth),
        (StartInit(show()).into(), Auth),
        (StartRender(show()).into(), Render),
        (DiscardShows(user()).into(), Auth),
    ]
}

fn to_auth() -> Vec<(AuthRequest, Peer)> {
    let (ip, role) = ([127, 0, 0, 1].into(), AccountRole::Admin);
    let credential = || Credential { session: Secret::new("made up"), ip };
    vec![
        (RequestCode { email: email(), ip }.into(), Web),
        (
            VerifyCode { email: email(), code: Secret::new("1"), ip, browser: String::new() }
                .into(),
            Web,
        ),
        (WhoIs(credential()).into(), Web),
        (Rename { credential: credential(), name: "Mallory".into() }.into(), Web),
        (SignOut(credential()).into(), Web),
        (OpenSession(credential()).into(), Web),
        (JoinShow(credential()).into(), Web),
        (FindFile { credential: credential(), path: "/".into() }.into(), Web),
        (MayRender { person: user(), show: show() }.into(), Render),
        (ListUsers.into(), Operator),
        (AddUser { email: email(), role }.into(), Operator),
        (InviteUser { email: email(), role }.into(), Operator),
        (RemoveUser(email()).into(), Operator),
        (MintSession(email()).into(), Operator),
        (ReadAudit { count: 1 }.into(), Operator),
    ]
}

fn to_mail() -> Vec<(MailRequest, Peer)> {
    let words = || Secret::new("Hello");
    let mail = SendMail {
        to: email(),
        subject: words(),
        text: words(),
        html: words(),
        expires: jiff::Timestamp::MAX,
    };
    vec![(mail.into(), Auth), (CheckMail.into(), Operator)]
}

fn to_render() -> Vec<(RenderRequest, Peer)> {
    vec![(OpenQueue(show()).into(), Auth), (ForgetShows(user()).into(), Auth)]
}

fn to_fetch() -> Vec<(FetchRequest, Peer)> {
    vec![(CheckVoices.into(), Operator), (PrepareVoices.into(), Operator)]
}

#[tokio::test]
async fn each_request_is_taken_from_its_own_caller_and_no_other() {
    for caller in CALLERS {
        let impostor = Impostor::of(caller).await;
        impostor.send_each(to_supervisor()).await;
        impostor.send_each(to_auth()).await;
        impostor.send_each(to_mail()).await;
        impostor.send_each(to_render()).await;
        impostor.send_each(to_fetch()).await;
        assert_eq!(
            impostor.appliance.setup.resend.inbox.unread().len(),
            usize::from(caller == Auth)
        );
    }
}

#[tokio::test]
async fn a_stolen_door_is_no_use_to_another_user() {
    let impostor = Impostor::of(Web).await;
    let (_, door) = impostor.reach(Auth).await;

    let reply = exchange(knock(&door).await, &to_auth().remove(0).0).await;

    // Without root there is one user, and the door alone says who calls.
    assert_eq!(matches!(reply, Err(LinkError::Closed)), is_root(), "{reply:?}");
}

#[tokio::test]
async fn a_bad_frame_ends_its_connection_and_nothing_else() {
    let impostor = Impostor::of(Operator).await;
    let bad_frames: [(&[u8], bool, &str); 5] = [
        (b"\xff\xff\xff\xff", false, "a frame of 4294967295 bytes is over the limit"),
        (b"\x01\0\x04\0", false, "a frame of 262145 bytes is over the limit"),
        (b"\x10\0", true, "a frame was cut off"),
        (b"\x10\0\0\0half", true, "a frame was cut off"),
        (b"\x02\0\0\0\x7f\x7f", false, "a frame could not be read"),
    ];

    for service in SERVICES {
        let mut stalled = UnixStream::from(impostor.reach(service).await.0.0);
        stalled.write_all(b"\x10\0\0\0").unwrap();
        for (bytes, hang_up, complaint) in bad_frames {
            let mut stream = UnixStream::from(impostor.reach(service).await.0.0);
            stream.set_read_timeout(Some(DEADLINE)).unwrap();
            stream.write_all(bytes).unwrap();
            if hang_up {
                stream.shutdown(Shutdown::Write).unwrap();
            }
            assert_eq!(stream.read(&mut [0]).unwrap(), 0);
            impostor.appliance.wait_for_log(&format!(
                "[{service}] dropped a connection from operator: {complaint}"
            ));
        }
    }

    impostor.appliance.sign_in(OWNER).open_show();
    assert!(impostor.appliance.units().iter().all(|unit| unit["restarts"] == 0));
}
