//! Requests to `rwd-auth`. The web front passes on a visitor's credential and never names a user.
//!
//! Replies have the shape of the HTTP API's JSON, so the web front only passes them on.

mod accounts;
mod audit;
mod connections;
mod daemon;
mod desk;
mod keys;
mod notifications;
mod oauth;
mod operator;
mod oversight;
mod rendering;
mod sharing;
mod shows;

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

pub use self::accounts::*;
pub use self::audit::*;
pub use self::connections::*;
pub use self::daemon::*;
pub use self::desk::*;
pub use self::keys::*;
pub use self::notifications::*;
pub use self::oauth::*;
pub use self::operator::*;
pub use self::oversight::*;
pub use self::rendering::*;
pub use self::sharing::*;
pub use self::shows::*;
use crate::keys::Terms;
use crate::protocol::protocol;
use crate::quota::Usage;
use crate::show::ErrandDone;
use crate::{Email, Fd, Language, Request, Secret};

protocol! {
    AuthRequest at Auth {
        RequestCode -> CodeMail, from Web;
        VerifyCode -> SignedIn, from Web;
        SignOut -> (), from Web;
        ReadNotices -> Notices, from Web;
        JoinWaitlist -> Standing, from Web;
        JoinShow -> Joined, from Web;
        ReadInvitationLink -> Invitation, from Web;
        DeclineByLink -> Invitation, from Web;
        ReadStopLink -> Stop, from Web;
        StopMails -> Stop, from Web;

        WhoAmI in Signed -> Me, from Web;
        Rename in Signed -> User, from Web;
        ChooseLanguage in Signed -> (), from Web;
        ReadUsage in Signed -> Usage, from Web;
        ListSessions in Signed -> Sessions, from Web;
        EndSession in Signed -> (), from Web;

        OpenSession in Signed -> Session, from Web;
        ListShows in Signed -> Shows, from Web;
        MakeShow in Signed -> OneShow, from Web;
        DuplicateShow in Signed -> OneShow, from Web;
        ArchiveShow in Signed -> OneShow, from Web;
        DeleteShow in Signed -> (), from Web;
        UploadShow in Signed -> OneShow, from Web;
        DownloadShow in Signed -> Pack, from Web;
        FindFile in Signed -> FileAt, from Web;

        ListPeople in Signed -> People, from Web;
        ChangeRole in Signed -> People, from Web;
        RemovePerson in Signed -> People, from Web;
        ChangeSharing in Signed -> People, from Web;
        LeaveShow in Signed -> (), from Web;
        ListInvitations in Signed -> Invitations, from Web;
        Invite in Signed -> Invited, from Web;
        ResendInvitation in Signed -> OneInvitation, from Web;
        RevokeInvitation in Signed -> (), from Web;
        ListMyInvitations in Signed -> Invitations, from Web;
        AcceptInvitation in Signed -> OneShow, from Web;
        DeclineInvitation in Signed -> (), from Web;
        AskForAccess in Signed -> Asked, from Web;
        ListAccessRequests in Signed -> AccessRequests, from Web;
        AnswerAccessRequest in Signed -> (), from Web;
        ReadOffer in Signed -> OneOffer, from Web;
        OfferShow in Signed -> OneOffer, from Web;
        WithdrawOffer in Signed -> (), from Web;
        AcceptOffer in Signed -> OneShow, from Web;
        DeclineOffer in Signed -> (), from Web;

        ListNotifications in Signed -> Notifications, from Web;
        MarkRead in Signed -> Unread, from Web;
        ChangePrefs in Signed -> Prefs, from Web;

        MayRender -> Allowance, from Render;
        RenderEnded -> (), from Render;
        ReadWorkerSettings -> crate::settings::Workers, from Render;
        EstimateRender in Signed -> OneEstimate, from Web;
        ListRunners in Signed -> Runners, from Web;
        BeginPairing in Signed -> PairingCode, from Web;
        UnpairRunner in Signed -> (), from Web;
        PairRunner -> Paired, from Web;
        ReachErrands -> crate::Fd, from Web;
        ListWorkers in Ordered -> crate::capacity::Capacity, from Operator | Web;

        ListUsers in Ordered -> Listed<Account>, from Operator | Web;
        ReadUser in Ordered -> Dossier, from Operator | Web;
        ChangeUser in Ordered -> (), from Operator | Web;
        AddUser in Ordered -> User, from Operator | Web;
        RemoveUser in Ordered -> (), from Operator;
        MintSession in Ordered -> Secret, from Operator;
        ListInvites in Ordered -> Listed<PendingInvite>, from Operator | Web;
        InviteUser in Ordered -> (), from Operator | Web;
        ResendInvite in Ordered -> (), from Operator | Web;
        RevokeInvite in Ordered -> (), from Operator | Web;
        ListWaiting in Ordered -> Listed<Waiting>, from Operator | Web;
        LetIn in Ordered -> Vec<Email>, from Operator | Web;
        TakeOffWaitlist in Ordered -> (), from Operator | Web;

        ReadAlerts in Ordered -> Alerts, from Operator | Web;
        ReadOverview in Ordered -> Overview, from Operator | Web;
        ListAllShows in Ordered -> Listed<KeptShow>, from Operator | Web;
        InspectShow in Ordered -> InspectedShow, from Operator | Web;
        ListDaemons in Ordered -> Vec<RunningDaemon>, from Operator | Web;
        StopDaemon in Ordered -> (), from Operator | Web;
        ListRendersUnderWay in Ordered -> Vec<RenderUnderWay>, from Operator | Web;
        StopRender in Ordered -> (), from Operator | Web;
        ReadOperations in Ordered -> Operations, from Operator | Web;
        TestMail in Ordered -> Email, from Operator | Web;
        ReadSettings in Ordered -> SettingsInForce, from Operator | Web;
        ChangeSettings in Ordered -> String, from Operator | Web;
        ReadAudit in Ordered -> Vec<AuditEntry>, from Operator | Web;
        NoteExport in Ordered -> (), from Operator | Web;
        ReadMetrics -> String, from Operator | Web;

        ReadKeys in Signed -> OwnKeys, from Web;
        ConnectKey in Signed -> (), from Web;
        DisconnectKey in Signed -> (), from Web;
        MaySpend -> Terms, from Keys;

        ListConnections in Signed -> Connections, from Web;
        MakeToken in Signed -> NewToken, from Web;
        EndConnection in Signed -> (), from Web;
        SwitchPlanChat in Signed -> (), from Web;
        RegisterClient -> String, from Web;
        Authorize in Signed -> Authorized, from Web;
        ExchangeGrant -> IssuedTokens, from Web;
        RevokeToken -> (), from Web;

        CheckConnection in Delegated -> Access, from Web;
        ListShowsForAgent in Delegated -> Shows, from Web;
        MakeShowForAgent in Delegated -> OneShow, from Web;
        ReachShow in Delegated -> Fd, from Web;
        MakeLink in Delegated -> Secret, from Web;
        OpenBridge in Delegated -> Fd, from Web;
        FollowLink -> FileAt, from Web;

        Identify -> Identity, from Booking;
        FindShow -> i64, from Booking;
        IssuePass -> Pass, from Booking;
        UsePass -> ErrandDone, from Booking;
        NoteAtDesk -> (), from Booking;
    }
}

/// What a visitor presents, and from where.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Credential {
    pub proof: Proof,
    pub ip: IpAddr,
    /// The one that their browser asks for.
    pub language: Option<Language>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Proof {
    Cookie(Secret),
    DeviceToken(Secret),
}

/// A request in the name of whoever the credential proves.
#[derive(Debug, Serialize, Deserialize)]
pub struct Signed<R> {
    pub credential: Credential,
    pub request: R,
}

impl<R: Request> Request for Signed<R> {
    type Reply = R::Reply;
}

/// What an MCP client or a bridge presents: a personal token, or an access token.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bearer {
    pub token: Secret,
    pub ip: IpAddr,
    /// The endpoint's address. An access token works only at the one that it was given for.
    pub resource: String,
}

/// A request from a program that a person has connected. These are all that its token opens.
#[derive(Debug, Serialize, Deserialize)]
pub struct Delegated<R> {
    pub bearer: Bearer,
    pub request: R,
}

impl<R: Request> Request for Delegated<R> {
    type Reply = R::Reply;
}

/// A request from someone who runs the service.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ordered<R> {
    pub authority: Authority,
    pub request: R,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Authority {
    /// Believed only at the operator's door.
    Shell { by: Option<String> },
    /// Must be an owner's, in a browser.
    Console(Credential),
}

impl<R: Request> Request for Ordered<R> {
    type Reply = R::Reply;
}
