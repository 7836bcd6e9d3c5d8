import type { Notifications } from "../api/messages";
import { counted } from "./counted";

const sentences = (all: Record<Notifications.Kind, (who: string, show: string) => string>) => all;

export const en = {
  common: {
    accept: "Accept",
    decline: "Decline",
    moreFor: (what: string) => `More for ${what}`,
    backToShow: "Back to the show",
    cancel: "Cancel",
    close: "Close",
    copy: "Copy",
    copied: "Copied",
    delete: "Delete",
    done: "Done",
    dismiss: "Dismiss",
    fault: "Something went wrong in Studio. Load the page again.",
    loading: "Loading…",
    notLoaded: "This page did not load",
    retry: "Try again",
    save: "Save",
  },
  connection: {
    opening: "Opening your show…",
    notOpened: "Your show did not open",
    unreachable: "Reelwright cannot be reached. Check your connection, then try again.",
    offline: "Offline, and reconnecting. You can keep writing.",
    offlineToRead: "Offline, and reconnecting.",
    retryNow: "Try now",
  },
  refusals: {} as Partial<Record<string, string>>,
  roles: { owner: "Owner", editor: "Editor", reviewer: "Reviewer", viewer: "Viewer" },
  noShow: { title: "You have no show yet", advice: "Make one, or ask someone to share theirs with you." },
  shutOut: {
    title: "You are not in this show",
    advice: "Ask for access, and its owner will be told.",
    note: "A note for the owner (optional)",
    ask: "Ask for access",
    asked: "Your request is on its way",
    askedAdvice: "You will be notified when you are let in.",
    ended: "You are no longer in this show",
    unknown: "You have no show at this address",
    unknownAdvice: "If it is someone else’s, ask them for the link under Share.",
    home: "Go to your shows",
  },
  shows: {
    switch: "Switch show",
    find: "Find a show",
    isOpen: "Open now",
    loading: "Finding your shows…",
    notLoaded: "Your shows did not load",
    groups: { own: "Your shows", shared: "Shared with you", archived: "Archived" },
    make: "New show",
    welcome: "Make your show",
    advice: "You write the script. Reelwright casts it, voices it and animates it as you type.",
    example: "Night Bus",
    startWith: "Start with",
    starts: {
      kit: { name: "The demo’s cast", advice: "Three characters who are ready to act." },
      blank: { name: "An empty stage", advice: "Whoever you name in a script is cast for you." },
      demo: { name: "A copy of the demo", advice: "Its cast and its episode, for you to change." },
    },
    create: "Make the show",
    lookAround: "Look around the demo",
  },
  tour: {
    take: "Take the tour",
    next: "Next",
    skip: "Skip",
    progress: (step: number, steps: number) => `${step} of ${steps}`,
    steps: {
      episodes: {
        title: "A show is made of episodes",
        text: "Each one is a screenplay. Start one here, or drop in a file that you already have.",
      },
      script: {
        title: "Write it as a screenplay",
        text: "A name in capitals, then what they say. Plain sentences, such as “Otto jumps”, are acted out.",
      },
      cartoon: {
        title: "The cartoon follows you",
        text: "Change a line and the picture changes. Click a line to go to its moment, and press play to hear it.",
      },
      render: {
        title: "Render it to share it",
        text: "This makes a video with captions, in the best voices that the service has.",
      },
      sections: {
        title: "Make it your own",
        text: "Change how people look and sound in Cast, and where they are in Sets.",
      },
    },
  },
  share: { share: "Share", people: "People", title: (show: string) => `People in ${show}` },
  company: { here: (names: string[]) => `Here now: ${names.join(", ")}` },
  shortcuts: { title: "Keyboard shortcuts", advice: "These work on this page. Single keys rest while you are typing." },
  notifications: {
    title: "Notifications",
    label: (unread: number) => (unread ? `Notifications: ${unread} unread` : "Notifications"),
    unread: "Unread",
    markAll: "Mark all as read",
    settings: "Notification settings",
    loading: "Reading your notifications…",
    notLoaded: "Your notifications did not load",
    none: "Nothing new",
    noneAdvice: "Invitations, comments and finished renders will appear here.",
    someone: "Someone",
    says: sentences({
      invitation: (who, show) => `${who} invited you to ${show}`,
      invitation_accepted: (who, show) => `${who} joined ${show}`,
      access_request: (who, show) => `${who} asks for access to ${show}`,
      access_granted: (who, show) => `${who} let you into ${show}`,
      role_changed: (who, show) => `${who} changed your role in ${show}`,
      removed: (who, show) => `${who} stopped sharing ${show} with you`,
      show_deleted: (who, show) => `${who} deleted ${show}`,
      ownership_offer: (who, show) => `${who} offers you ownership of ${show}`,
      ownership_accepted: (who, show) => `${who} now owns ${show}`,
      comment: (who, show) => `${who} commented in ${show}`,
      mention: (who, show) => `${who} mentioned you in ${show}`,
      render_finished: (_, show) => `A render has finished in ${show}`,
    }),
  },
  sections: {
    label: "Sections",
    show: "Show",
    script: "Script",
    cast: "Cast",
    sets: "Sets",
    world: "World",
    booth: "Booth",
    watch: "Watch",
    settings: "Show settings",
    account: "Account",
    studios: "Recording studios",
  },
  palette: {
    label: "Commands",
    placeholder: "Find a command, episode or show",
    nothing: "Nothing matches. Try another word.",
  },
  nowhere: {
    title: "There is nothing at this address",
    advice: "The link may be mistyped.",
  },
  account: {
    settings: "Account settings",
    console: "Admin console…",
    signOut: "Sign out",
    theme: "Theme",
    themes: { system: "System", light: "Light", dark: "Dark" },
  },
  picture: {
    blank: "Write a scene to see it here.",
    lineup: (show: string) => `The cast of ${show}`,
  },
  episodes: {
    heading: "Episodes",
    count: (count: number) => counted(count, "episode", "episodes"),
    loading: "Reading the episodes…",
    notLoaded: "The episodes did not load",
    none: "No episodes yet",
    noneAdvice: "Start a new episode, or drop a screenplay on this page.",
    draft: "Unsaved draft",
    add: "New episode",
    addAdvice: "It starts with a short scene for you to write over.",
    titleField: "Title",
    create: "Start writing",
    one: "Episode",
    first: "Episode one",
    rename: "Rename",
    deleteTitle: (title: string) => `Delete “${title}”?`,
    deleteAdvice: "Its comments and takes go with it. You can bring it back from the history in the show’s settings.",
    noneToRead: "They will appear here as soon as an editor writes one.",
    extras: ["Ada", "Ben"],
    starter: (one: string, other: string) => `INT. KITCHEN - DAY

${one} stands by the table. ${other} walks in.

${one.toUpperCase()}
(happy)
A name in capitals, then what they say. That is all it takes.

${other.toUpperCase()}
And if I want to move?

${other} jumps.

${one.toUpperCase()}
Write it on a line of its own.
`,
  },
  importing: {
    pick: "Import",
    command: "Import a screenplay",
    hint: "Drop a screenplay here",
    drop: "Drop to add as a new episode",
    formats: "Fountain, plain text or Final Draft, up to 2 MB.",
    done: (count: number) => `Imported ${counted(count, "episode", "episodes")}.`,
    tooLarge: (file: string) => `${file} is over 2 MB, the most a script may be. Split it into episodes.`,
    unreadable: (file: string) => `${file} could not be read. If it is a folder, choose the files inside it.`,
  },
  problems: {
    count: (count: number) => counted(count, "problem", "problems"),
  },
  renders: {
    heading: "Renders",
    loading: "Finding the renders…",
    notLoaded: "The renders did not load",
    none: "Nothing rendered yet",
    noneAdvice: "Open an episode and press Render to make its video.",
    start: "Render",
    qualities: { preview: "Preview", full: "Full HD" },
    qualityAdvice: { preview: "960 × 540: the quick way to see a change.", full: "1920 × 1080: the one to share." },
    progress: "Render progress",
    queued: (place: number) => (place === 1 ? "Next in line" : `Number ${place} in line`),
    voicing: (lines: number, total: number) => `Voicing lines: ${lines} of ${total}`,
    drawing: (frames: number, total: number) => `Drawing frames: ${frames} of ${total}`,
    ready: (title: string) => `“${title}” is ready.`,
    failed: (why: string) => `The render failed. ${why}`,
    cancelled: "Cancelled",
    expired: "This video has made way for newer ones. Render the episode again.",
    noneToWatch: "Until there is a video, open an episode and play it there.",
    latest: "Latest render",
    watchLatest: "Watch the latest render",
    deleteTitle: "Delete this render?",
    deleteAdvice: "The video goes for good. The episode stays, and can be rendered again.",
    watch: "Watch",
    openScript: "Open script",
  },
  player: {
    captions: "Captions",
    download: "Download",
    broken: "The video did not play",
    brokenAdvice: "Check your connection, or download it and play it on your device.",
    chooseEpisode: "Choose an episode",
    nothing: { title: "Nothing to watch yet", advice: "Open an episode and press Render. Its video will play here." },
    coming: { title: "Your cartoon is being made", advice: "It will play here as soon as it is ready." },
    gone: { title: "This video is not here", advice: "It may have made way for newer ones. Render the episode again." },
  },
};

export type Catalogue = typeof en;
