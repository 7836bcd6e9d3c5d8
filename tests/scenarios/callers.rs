//! Every request from every caller, and frames that are not requests at all.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;

use rw_wire::Peer::{self, Auth, Operator, Render, Web};
use rw_wire::auth::*;
use rw_wire::booking::BookingRequest;
use rw_wire::fetch::*;
use rw_wire::keys::KeysRequest;
use rw_wire::mail::*;
use rw_wire::render::*;
use rw_wire::supervisor::*;
use rw_wire::unit::CONTROL_LIMIT;
use rw_wire::{Door, Fd, Link, LinkError, Outcome, Protocol};

use crate::harness::{Appliance, DEADLINE, OWNER, Setup, is_root, probe_program};

const CALLERS: [Peer; 8] = [Peer::Booking, Operator, Web, Auth, Peer::Mail, Render, Peer::Fetch, Peer::Keys];
const SERVICES: [Peer; 7] = [Peer::Booking, Peer::Supervisor, Auth, Peer::Mail, Render, Peer::Fetch, Peer::Keys];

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
        let appliance =
            if caller == Operator { Setup::new() } else { Setup::new().unit(&format!("{caller}.toml"), replace) }
                .boot();
        let socket = operator_socket(&appliance.data(), |path| UnixStream::connect(path)).unwrap();
        let doors = Link::<(), _>::new(Fd(socket.into()), CONTROL_LIMIT).unwrap().receive().await.unwrap();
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

    /// Sends each request's number, which is all that a service reads before it judges the caller.
    async fn send_each<P: Protocol>(&self, table: &[(&[Peer], &str)]) {
        let rows: BTreeMap<_, _> = table
            .iter()
            .flat_map(|(callers, names)| names.split_whitespace().map(move |name| (name, *callers)))
            .collect();
        assert_eq!(rows.len(), P::REQUESTS.len(), "{} has a row too many or too few", P::SERVICE);
        for (number, (name, _)) in P::REQUESTS.iter().enumerate().filter(|_| self.caller != P::SERVICE) {
            let refused = match exchange(self.reach(P::SERVICE).await.0, &number).await {
                Ok(reply) => reply.is_err_and(|refusal| refusal.code == "wrong_caller"),
                // It read on, and found the rest missing; or it answered with something.
                Err(LinkError::Closed | LinkError::Garbled(_)) => false,
                Err(error) => panic!("{name} from {}: {error}", self.caller),
            };
            assert_eq!(refused, !rows[name].contains(&self.caller), "{name} from {}", self.caller);
        }
    }
}

async fn knock(door: &Fd) -> Fd {
    Door::new(door.try_clone().unwrap()).unwrap().knock().await.unwrap()
}

async fn exchange(connection: Fd, request: &impl serde::Serialize) -> Result<Outcome<()>, LinkError> {
    let mut link = Link::new(connection, 1 << 20)?;
    link.send(&request).await?;
    link.receive().await
}

type Table = &'static [(&'static [Peer], &'static str)];

const TO_SUPERVISOR: Table = &[
    (&[Operator], "Restart ReadLog CheckFolders BeginBackup StartSnapshot ListShowFolders StartArchive"),
    (&[Operator, Auth], "GetStatus"),
    (&[Auth], "StartDaemon StartJob DiscardShow MoveShow MeasureShow"),
    (&[Render], "StartRender StartVoicing ReadMachine"),
];
const TO_AUTH: Table = &[
    (
        &[Web],
        "RequestCode VerifyCode SignOut ReadNotices JoinWaitlist JoinShow ReadInvitationLink DeclineByLink ReadStopLink StopMails",
    ),
    (&[Web], "WhoAmI Rename ChooseLanguage ReadUsage ListSessions EndSession ListNotifications MarkRead ChangePrefs"),
    (&[Web], "OpenSession ListShows MakeShow DuplicateShow ArchiveShow DeleteShow UploadShow DownloadShow FindFile"),
    (
        &[Web],
        "ListPeople ChangeRole RemovePerson ChangeSharing LeaveShow AskForAccess ListAccessRequests AnswerAccessRequest",
    ),
    (
        &[Web],
        "ListInvitations Invite ResendInvitation RevokeInvitation ListMyInvitations AcceptInvitation DeclineInvitation",
    ),
    (&[Web], "ReadOffer OfferShow WithdrawOffer AcceptOffer DeclineOffer"),
    (&[Web], "ReadKeys ConnectKey DisconnectKey"),
    (
        &[Web],
        "ListConnections MakeToken EndConnection SwitchPlanChat RegisterClient Authorize ExchangeGrant RevokeToken",
    ),
    (&[Web], "CheckConnection ListShowsForAgent MakeShowForAgent ReachShow MakeLink OpenBridge FollowLink"),
    (&[Peer::Booking], "Identify FindShow IssuePass UsePass NoteAtDesk"),
    (&[Peer::Keys], "MaySpend"),
    (&[Render], "MayRender RenderEnded ReadWorkerSettings"),
    (&[Web], "EstimateRender ListRunners BeginPairing UnpairRunner PairRunner ReachErrands"),
    (&[Operator], "RemoveUser MintSession"),
    (&[Operator, Web], "ListUsers ReadUser ChangeUser AddUser ListInvites InviteUser ResendInvite RevokeInvite"),
    (&[Operator, Web], "ListWaiting LetIn TakeOffWaitlist ReadAlerts ReadOverview ReadOperations TestMail ReadMetrics"),
    (&[Operator, Web], "ListAllShows InspectShow ListDaemons StopDaemon ListRendersUnderWay StopRender ListWorkers"),
    (&[Operator, Web], "ReadSettings ChangeSettings ReadAudit NoteExport"),
];
const TO_BOOKING: Table = &[
    (&[Web], "UseDesk OfferTools ReadDirectory ExportCredits FetchLines"),
    (&[Operator, Web], "AddStudio ListStudios AddStudioOwner CloseStudio SetUserType"),
];
const TO_MAIL: Table = &[(&[Auth, Peer::Booking], "SendMail"), (&[Operator, Auth], "CheckMail ListStuck")];
const TO_RENDER: Table = &[
    (&[Auth], "OpenQueue ForgetRenders MoveRenders ReadRenderUse CountRenders CancelRenders"),
    (&[Auth], "ReadCapacity Forecast FindRunners OpenRunnerDoor NoteSettings"),
    (&[Operator, Auth], "ListActive"),
];
const TO_FETCH: Table = &[(&[Operator], "CheckVoices PrepareVoices CheckAddress"), (&[Web], "FetchClient")];
const TO_KEYS: Table = &[
    (&[Auth], "TakeKey ForgetKey ReadKeyring ListSpenders OpenGrant"),
    (&[Operator, Auth], "ReadLedger"),
    (&[Operator], "Reseal"),
];

#[tokio::test]
async fn each_request_is_taken_from_its_own_callers_and_no_other() {
    for caller in CALLERS {
        let impostor = Impostor::of(caller).await;
        impostor.send_each::<SupervisorRequest>(TO_SUPERVISOR).await;
        impostor.send_each::<AuthRequest>(TO_AUTH).await;
        impostor.send_each::<BookingRequest>(TO_BOOKING).await;
        impostor.send_each::<MailRequest>(TO_MAIL).await;
        impostor.send_each::<RenderRequest>(TO_RENDER).await;
        impostor.send_each::<FetchRequest>(TO_FETCH).await;
        impostor.send_each::<KeysRequest>(TO_KEYS).await;
    }
}

#[tokio::test]
async fn the_web_front_cannot_claim_the_operators_authority() {
    let impostor = Impostor::of(Web).await;
    let request = AddUser { email: "eve@example.test".parse().unwrap(), role: AccountRole::Admin };
    let order = AuthRequest::from(Ordered { authority: Authority::Shell { by: None }, request });

    let reply = exchange(impostor.reach(Auth).await.0, &order).await.unwrap();

    assert_eq!(reply.unwrap_err().code, "wrong_caller");
    let order = BookingRequest::from(Ordered {
        authority: Authority::Shell { by: None },
        request: rw_wire::booking::ListStudios,
    });
    assert_eq!(
        exchange(impostor.reach(Peer::Booking).await.0, &order).await.unwrap().unwrap_err().code,
        "wrong_caller"
    );
}

#[tokio::test]
async fn a_stolen_door_is_no_use_to_another_user() {
    let impostor = Impostor::of(Web).await;
    let (_, door) = impostor.reach(Auth).await;

    let reply = exchange(knock(&door).await, &AuthRequest::from(ReadNotices)).await;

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
            impostor.appliance.wait_for_log(&format!("[{service}] dropped a connection from operator: {complaint}"));
        }
    }

    impostor.appliance.sign_in(OWNER).open_show();
    assert!(impostor.appliance.units().iter().all(|unit| unit["restarts"] == 0));
}
