role =
    { $role ->
        [editor] an editor
        [reviewer] a reviewer
       *[viewer] a viewer
    }

## Mails

mail-code =
    .subject = { $code } is your Reelwright sign-in code
    .lead = Your Reelwright sign-in code is
    .closing = It works once, for { $minutes } minutes. If you didn't ask for it, ignore this mail: nobody can sign in without the code.
mail-invite =
    .subject = You are invited to Reelwright
    .lead = You are invited to Reelwright, where a screenplay becomes a voiced cartoon.
    .closing = Sign in with this email address within { $days } days.
mail-admitted =
    .subject = You're off the waitlist
    .lead = There is a place for you on Reelwright now. Thank you for waiting.
    .closing = Sign in with this email address within { $days } days.
mail-sign-in-link =
    .subject = Sign in to Reelwright
    .lead = Here is the way back to your Reelwright account. The page will mail you a code.
mail-invitation =
    .subject = { $by } invited you to “{ $show }”
    .lead = { $by } invited you to join the show “{ $show }” on Reelwright, as { role }.
    .closing = The link works for 14 days.
mail-digest =
    .subject =
        { $count ->
            [one] One thing happened in your shows
           *[other] { $count } things happened in your shows
        }
    .lead = Here is what happened on Reelwright while you were away.
mail-held =
    .subject = Reelwright: new sign-ups are going to the waitlist
    .lead = The data volume has { $free } GB free, and you keep { $kept } GB free. Until there is more room, anyone who signs up joins the waitlist.
    .closing = Delete old renders or shows, grow the volume, or keep less free, and sign-ups start again by themselves.
mail-test =
    .subject = A test mail from Reelwright
    .lead = You asked for a test, and here it is: this service's mail is going out.
mail-button-sign-in = Sign in
mail-button-invitation = Accept or decline
mail-button-studio = Open Studio
mail-button-console = Open the console
mail-stop = Stop mails like this

## Notifications

news-invitation = { $by } invited you to “{ $show }”
news-invitation_accepted = { $by } joined “{ $show }” as { role }
news-access_request = { $by } asks to join “{ $show }”
news-access_granted = { $by } let you into “{ $show }” as { role }
news-role_changed = { $by } made you { role } of “{ $show }”
news-removed = { $by } stopped sharing “{ $show }” with you
news-show_deleted = { $by } deleted “{ $show }”
news-ownership_offer = { $by } offers to make you the owner of “{ $show }”
news-ownership_accepted = { $by } is now the owner of “{ $show }”
news-comment = { $by } commented on “{ $show }”
news-mention = { $by } mentioned you in “{ $show }”
news-render_finished = Your render of { $episode }, in “{ $show }”, is ready

## Pages

go-to-studio = Go to Studio
sign-out = Sign out
try-again = Try again
title-missing = Page not found
title-gone = This link no longer works
title-maintenance = Back soon
title-forbidden = That is not allowed
title-trouble = Something went wrong

login =
    .title = Sign in
    .no-script = Signing in needs JavaScript. Turn it on, then load this page again.
    .lead = Write a screenplay, and watch it become a cartoon. We will email you a code; there is no password.
    .invited = Sign in as { $email } to join “{ $show }”. We will email you a code; there is no password.
    .email = Email address
    .send = Send me a code
    .sent-to = Enter the six-digit code sent to
    .code = Code
    .resend = Send a new code
    .back = Use another address
    .resent = A new code is on its way. Use the newest one.
    .delayed = The email is delayed. We are still trying, so give it a few minutes.
    .unreachable = Reelwright did not answer. Check your connection, then try again.
    .dev = This is a development server: the code { $code } always works.
signups =
    .invite = New here? Accounts are by invitation: ask whoever runs this service.
    .waitlist = New here? Accounts are by invitation for now.
    .open = New here? The same code makes you a free account.
    .closed = Nobody new is joining at the moment.
    .held = New accounts are paused while we make room. Join the waitlist, and we will invite you when there is some. If you have an account, sign in as usual.
waitlist =
    .join = Join the waitlist
    .check = Check where I stand
    .lead = Leave your address, and we will invite you when there is a place.
    .privacy =
        Your address is kept only in this service's own database, on its own disk, so that we can let you in.
        It is never logged, shared or sent anywhere. You get no mail while you wait, and one invitation when your turn comes.
    .back = Back to signing in
    .waiting = You are number { $position } of { $waiting } on the waitlist.
    .invited = An invitation is waiting for that address. Sign in to accept it.
    .account = That address already has an account. Sign in with it.

consent =
    .title = Connect { $client }?
    .lead = It would work in Reelwright as you, { $you }.
    .returns = You will then be sent back to
    .returns-here = You will then be sent back to a program on this computer, at
    .published = Its name comes from { $publisher }.
    .unverified = It chose its own name, so go on only if you have just asked it to connect.
    .may = It may:
    .write = Read and change
    .write-means = Write scripts, make shows, and render on your allowance. Book studios, if there are any here.
    .read = Only read
    .read-means = See your shows, their pictures and their videos, and any bookings.
    .allow = Allow
    .deny = Deny
    .foot = It never sees your keys. You can end this at any time in Studio, under Account.

invitation =
    .title = Join “{ $show }”
    .lead = { $by } invited { $email } to this show, as { role }.
    .accept = Accept
    .accept-by-signing-in = Sign in to accept
    .decline = Decline
    .someone-else = You are signed in as { $you }, and this invitation is for { $email }. To accept it, sign in with that address.
    .declined-title = Invitation declined
    .declined = You will not join “{ $show }”. If you change your mind, ask { $by } to invite you again.
gone =
    .expired = This invitation has expired. Ask whoever sent it for a new one.
    .declined = This invitation was declined.
    .accepted = This invitation has already been accepted.
    .revoked = This invitation was revoked.

stop =
    .title = Stop these mails
    .lead = Stop mailing { $email } about { $what }?
    .button = Stop them
    .done-title = Stopped
    .done = We will no longer mail { $email } about { $what }. With an account, you can switch them on again in Studio.
kind =
    .digest = the day's news
    .invitation = invitations to shows
    .invitation_accepted = accepted invitations
    .access_request = requests for access
    .access_granted = being let into a show
    .role_changed = changes of role
    .removed = being removed from a show
    .show_deleted = deleted shows
    .ownership_offer = offers of a show
    .ownership_accepted = shows handed over
    .comment = comments
    .mention = mentions
    .render_finished = finished renders

## The booking desk

mail-desk-requested =
    .subject = { $studio } has your request
    .lead = Your request has gone to { $studio }. The time is not held until they answer.
mail-desk-quoted =
    .subject = A quote from { $studio }
    .lead = { $studio } has sent you a quote. Accept it to book the time.
mail-desk-booked =
    .subject = Booked at { $studio }
    .lead = Your session at { $studio } is booked.
mail-desk-declined =
    .subject = Declined at { $studio }
    .lead = { $by } has declined this booking at { $studio }.
mail-desk-cancelled =
    .subject = Cancelled at { $studio }
    .lead = { $by } has called off this booking at { $studio }.
mail-desk-moved =
    .subject = Moved at { $studio }
    .lead = { $by } has moved your booking at { $studio }. It is now:
mail-desk-completed =
    .subject = Your session at { $studio } is complete
    .lead = Your session at { $studio } is complete. Its credits are in Studio.
mail-desk-invited =
    .subject = A session at { $studio }
    .lead = { $by } has invited you to a session at { $studio }.
mail-desk-uninvited =
    .subject = You are not needed at { $studio }
    .lead = { $by } has taken you off this session at { $studio }.
mail-desk-staff-requested =
    .subject = A request for { $studio }
    .lead = { $by } asks for a time at { $studio }.
mail-desk-staff-booked =
    .subject = A new session at { $studio }
    .lead = { $by } has booked a session at { $studio }.
mail-desk-staff-declined =
    .subject = A quote was declined at { $studio }
    .lead = { $by } has declined your quote.
mail-desk-staff-cancelled =
    .subject = A cancellation at { $studio }
    .lead = { $by } has cancelled their booking.
mail-desk-staff-moved =
    .subject = A session has moved at { $studio }
    .lead = { $by } has moved their session. It is now:
mail-desk-member-guest =
    .subject = You are a guest of { $studio }
    .lead = You can now see the rooms and rates of { $studio } on Reelwright, and book them.
mail-desk-member-staff =
    .subject = You are on the staff of { $studio }
    .lead = You can now answer the requests of { $studio } on Reelwright, and keep its calendar.
mail-desk-member-owner =
    .subject = You run { $studio }
    .lead = You are now an owner of { $studio } on Reelwright. Sign in with this address to set its hours, rooms and members.
mail-desk-parts = You play { $parts }
mail-desk-lines-attached = Your lines are attached.
mail-desk-lines-missing = Your lines could not be attached. Ask { $by } for them.
date = { $weekday } { $day } { $month } { $year }
weekday =
    { $count ->
        [1] Monday
        [2] Tuesday
        [3] Wednesday
        [4] Thursday
        [5] Friday
        [6] Saturday
       *[7] Sunday
    }
month =
    { $count ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }
