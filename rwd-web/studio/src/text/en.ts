import { counted } from "./counted";

export const en = {
  common: {
    backToShow: "Back to the show",
    cancel: "Cancel",
    close: "Close",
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
    retryNow: "Try now",
  },
  noShow: {
    title: "You have no show yet",
    advice: "A new show starts with the demo’s cast and episode, for you to change.",
    make: "Make a show",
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
  },
  palette: {
    label: "Commands",
    placeholder: "Search for a command, an episode or a show",
    nothing: "Nothing matches. Try another word.",
  },
  nowhere: {
    title: "There is nothing at this address",
    advice: "The link may be mistyped, or belong to someone else’s show.",
  },
  account: {
    label: "Account",
    name: "Name",
    nameAdvice: "The changes you make to a show are recorded under this name.",
    rename: "Change your name",
    signOut: "Sign out",
  },
  picture: {
    blank: "Write a scene to see it here.",
    lineup: (show: string) => `The cast of ${show}`,
    still: "A still from this episode",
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
    starter: `INT. KITCHEN - DAY

ADA stands by the table. BEN walks in.

ADA
(happy)
A name in capitals, then what they say. That is all it takes.

BEN
And if I want to move?

Ben jumps.

ADA
Write it on a line of its own.
`,
  },
  importing: {
    pick: "Import",
    hint: "Drop a screenplay here",
    drop: "Drop to add as a new episode",
    formats: "Fountain, plain text or Final Draft, up to 2 MB.",
    done: (count: number) => `Imported ${counted(count, "episode", "episodes")}.`,
    tooLarge: (file: string) => `${file} is over 2 MB, the most a script may be. Split it into episodes.`,
    unreadable: (file: string) => `${file} could not be read. If it is a folder, choose the files inside it.`,
  },
  script: {
    label: "Script",
    loading: "Opening the script…",
    notOpened: "This script did not open",
    placeholder: "Begin with a scene heading, such as INT. KITCHEN - DAY",
    scenes: (count: number) => counted(count, "scene", "scenes"),
    length: (time: string) => `about ${time}`,
    export: "Export",
    formats: {
      pdf: "Screenplay (PDF)",
      storyboard: "Storyboard (PDF)",
      fdx: "Final Draft (.fdx)",
      fountain: "Fountain (.fountain)",
    },
    view: "View",
    views: { script: "Script", cartoon: "Cartoon" },
    tooLarge: "The script is over 2 MB, the most that can be saved. Move part of it to another episode.",
    notSaved: "The latest changes are not saved yet. Once they are, try again.",
    saving: {
      saved: "Saved",
      saving: "Saving…",
      kept: "Kept on this device",
      unsaved: "Not saved",
    },
  },
  conflict: {
    title: "These lines were also changed elsewhere",
    advice:
      "Nothing is lost yet. Edit your version, or copy passages into it with the arrows, then choose which to keep.",
    theirs: "Saved version",
    mine: "Your version",
    takeTheirs: "Use the saved version",
    keepMine: "Keep my version",
    copy: "Copy this passage into your version",
    unchanged: "$ lines are the same",
  },
  problems: {
    heading: "Problems",
    count: (count: number) => counted(count, "problem", "problems"),
    loading: "Reading the script…",
    notLoaded: "The script could not be checked",
    none: "None. The director can stage every line.",
    line: (line: number) => `Line ${line}`,
    more: (count: number) => `${count} more are marked in the script.`,
  },
  renders: {
    heading: "Renders",
    loading: "Finding the renders…",
    notLoaded: "The renders did not load",
    none: "Nothing rendered yet",
    noneAdvice: "Open an episode and press Render to make its video.",
    start: "Render",
    quality: "Quality",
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
    watch: "Watch",
    openScript: "Open script",
  },
  player: {
    captions: "Captions",
    download: "Download",
    enlarge: "Watch larger",
    broken: "The video did not play",
    brokenAdvice: "Check your connection, or download it and play it on your device.",
    chooseEpisode: "Choose an episode",
    nothing: { title: "Nothing to watch yet", advice: "Open an episode and press Render. Its video will play here." },
    coming: { title: "Your cartoon is being made", advice: "It will play here as soon as it is ready." },
    gone: { title: "This video is not here", advice: "It may have made way for newer ones. Render the episode again." },
  },
};

export type Catalogue = typeof en;
