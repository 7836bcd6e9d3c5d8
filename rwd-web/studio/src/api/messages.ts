// Generated from the Rust types by `npm run types`. Edit those, not this.

export const FRAMES_PER_SECOND = 24;
export const MAX_COMMENT_CHARS = 4000;
export const MAX_CHAT_CHARS = 20000;
export const MAX_FACT_CHARS = 500;
export const MAX_WISH_CHARS = 4000;
export const MAX_LOGLINE_CHARS = 1000;
export const MAX_PICTURE_BYTES = 16000000;
export const MAX_PAUSE_SECONDS = 30;
export const MAX_STREAM_FRAMES = 240;
export const MAX_SCRIPT_BYTES = 2097152;
export const MAX_TAKE_BYTES = 41943040;
export const MAX_TAKE_SECONDS = 120;
export const MAX_TITLE_CHARS = 120;

export interface Methods {
  "session.hello": (params: Record<string, never>) => Show.Hello;
  "show.read": (params: Record<string, never>) => Show.Stored;
  "show.update": (params: {
    title?: string | null;
    logline?: string | null;
    setting?: string | null;
    style?: string | null;
    budget?: {
      maxUsdPerRequest?: number | null;
      maxUsdPerEpisode?: number | null;
      maxUsdPerMonth?: number | null;
    } | null;
    /** Without one, the fields that are given replace whatever is there. */
    revision?: string | null;
  }) => Show.Stored;
  "people.list": (params: Record<string, never>) => {
    people: People.Listed[];
  };
  "presence.list": (params: Record<string, never>) => {
    people: House.Present[];
  };
  "presence.set": (params: {
    section: string;
    target?: string | null;
    line?: number | null;
  }) => Jsonrpc.Nothing;
  "episodes.status": (params: Record<string, never>) => Episodes.Statuses;
  "episodes.rename": (params: {
    episode: string;
    title: string;
  }) => Episodes.Text;
  "episodes.delete": (params: {
    episode: string;
  }) => Jsonrpc.Nothing;
  "screenplays.read": (params: {
    episode: string;
  }) => Episodes.Text;
  "screenplays.check": (params: {
    episode: string;
    text: string;
  }) => Check.Check;
  "screenplays.export": (params: {
    episode: string;
    format: Export.Format;
  }) => Previews.Exported;
  "screenplays.import": (params: {
    name: string;
    bytes: string;
  }) => Episodes.Episode;
  "screenplays.save": (params: {
    episode: string;
    text: string;
    /** The one that the edit started from. */
    revision: string;
  }) => Episodes.Text;
  "documents.list": (params: Record<string, never>) => Documents.Listing;
  "documents.read": (params: {
    kind: Parts.Kind;
    /** For overrides, the episode's. */
    id: string;
  }) => Documents.Stored;
  "documents.save": (params: ({
    document: object;
    /** The one that the edit started from. A new document has none. */
    revision?: string | null;
  }) & {
    kind: Parts.Kind;
    /** For overrides, the episode's. */
    id: string;
  }) => Documents.Stored;
  "documents.delete": (params: {
    kind: Parts.Kind;
    /** For overrides, the episode's. */
    id: string;
  }) => Jsonrpc.Nothing;
  "pictures.upload": (params: {
    kind: Pictures.Purpose;
    name: string;
    bytes: string;
    /** A picture may be longer than a message, so it can come in parts. This is where the part begins. */
    offset?: number;
    more?: boolean;
  }) => Pictures.Uploaded;
  "world.catalogue": (params: Record<string, never>) => Stock.Catalogue;
  "cast.list": (params: Record<string, never>) => World.Company;
  "cast.shuffle": (params: {
    name: string;
    description?: string;
    seed: number;
  }) => Stock.Casting;
  "cast.audition": (params: {
    voice: {
      name?: Catalogue.VoiceName;
      /** Semitones up or down; −6 to 6 is honoured. */
      pitch?: number;
      /** 1 is ordinary; 0.5 to 2 is honoured. */
      pace?: number;
      age?: Voice.Age;
      robot?: boolean;
    };
    text: string;
  }) => Previews.Heard;
  "sets.list": (params: Record<string, never>) => World.Locations;
  "sets.options": (params: {
    heading: string;
    kind?: string | null;
  }) => Stock.SetOptions;
  "props.list": (params: Record<string, never>) => World.OwnProps;
  "sketches.draw": (params: {
    sketch:
      | {
          of: "character";
          look: {
            build?: string;
            /** Stretches the build's legs and torso. */
            height?: number;
            /** A person's face shape, or a robot's or an animal's head. */
            head?: string;
            /** Also a robot's metal and an animal's fur. */
            skin?: string;
            freckles?: boolean;
            wrinkles?: boolean;
            eyes?: string;
            eyeColour?: string;
            eyeSize?: number;
            eyeSpacing?: number;
            lashes?: boolean;
            browWeight?: number;
            nose?: string;
            mouthWidth?: number;
            lipstick?: string | null;
            hair?: string;
            hairColour?: string;
            facialHair?: string | null;
            glasses?: string | null;
            glassesColour?: string;
            earrings?: string | null;
            hat?: string | null;
            hatColour?: string;
            outfit?: string;
            neckwear?: string | null;
            top?: string;
            bottom?: string;
            accent?: string;
            shoes?: string;
          };
          crop: Sketch.Crop;
          mood?: Face.Expression;
          doing?: Sketch.Doing;
          /** A lip-sync shape, in place of the mood's own. */
          mouth?: Face.Mouth | null;
          holding?: {
            /** What action lines call it. */
            words: string[];
            /** A path from the show's folder. */
            picture: string;
            /** Its longer side in character units; a head is 220 high. */
            size?: number;
            /** Where the hand closes, as fractions of the picture from its left and its top. */
            grip?: [number, number];
          } | null;
        }
      | {
          of: "sheet";
          name: string;
          look: {
            build?: string;
            /** Stretches the build's legs and torso. */
            height?: number;
            /** A person's face shape, or a robot's or an animal's head. */
            head?: string;
            /** Also a robot's metal and an animal's fur. */
            skin?: string;
            freckles?: boolean;
            wrinkles?: boolean;
            eyes?: string;
            eyeColour?: string;
            eyeSize?: number;
            eyeSpacing?: number;
            lashes?: boolean;
            browWeight?: number;
            nose?: string;
            mouthWidth?: number;
            lipstick?: string | null;
            hair?: string;
            hairColour?: string;
            facialHair?: string | null;
            glasses?: string | null;
            glassesColour?: string;
            earrings?: string | null;
            hat?: string | null;
            hatColour?: string;
            outfit?: string;
            neckwear?: string | null;
            top?: string;
            bottom?: string;
            accent?: string;
            shoes?: string;
          };
        }
      | {
          of: "set";
          heading?: string | null;
          set: {
            /** The names that scene headings call it by. */
            places: string[];
            /** Without one, the heading still chooses. */
            kind?: string | null;
            colours?: Record<string, string>;
            /** A picture to show in place of the set, as a path from the show's folder. */
            backdrop?: string | null;
          };
          time?: Place.Time | null;
        }
      | {
          of: "prop";
          prop: string;
        }
      | {
          of: "own_prop";
          prop: {
            /** What action lines call it. */
            words: string[];
            /** A path from the show's folder. */
            picture: string;
            /** Its longer side in character units; a head is 220 high. */
            size?: number;
            /** Where the hand closes, as fractions of the picture from its left and its top. */
            grip?: [number, number];
          };
        }
      | {
          of: "style";
          style: Style.Style;
        };
    /** In pixels. */
    width: number;
  }) => World.Drawn;
  "takes.list": (params: {
    episode: string;
  }) => Takes.Booth;
  "takes.lips": (params: {
    episode: string;
    take: string;
  }) => Takes.Lips;
  "takes.upload": (params: {
    episode: string;
    line: number;
    /** As `takes.list` gave it. With it, the line is found even if the script has shifted since. */
    text?: string | null;
    /** The studio session that it is for. It is then credited to whoever plays the part there. */
    session?: string | null;
    bytes: string;
    offset?: number;
    more?: boolean;
  }) => Takes.Kept;
  "takes.pick": (params: {
    episode: string;
    take: string;
    /** False gives the line back to the character's own voice. */
    picked?: boolean | null;
  }) => Jsonrpc.Nothing;
  "takes.move": (params: {
    episode: string;
    take: string;
    line: number;
    text?: string | null;
  }) => Takes.Kept;
  "takes.delete": (params: {
    episode: string;
    take: string;
  }) => Jsonrpc.Nothing;
  "history.list": (params: {
    file?: string | null;
    /** An earlier page's `next`. */
    from?: string | null;
    limit?: number | null;
  }) => History.Page;
  "history.read": (params: {
    commit: string;
    file: string;
  }) => History.Text;
  "history.compare": (params: {
    /** By default, the commit before `to`. */
    from?: string | null;
    /** By default, the latest. */
    to?: string | null;
    file?: string | null;
  }) => History.Changes;
  "history.restore": (params: {
    commit: string;
    /** Without one, the whole show. */
    file?: string | null;
  }) => History.Restored;
  "comments.list": (params: {
    episode: string;
  }) => Threads.Threads;
  "comments.add": (params: ({
    episode: string;
    line?: number | null;
    /** Of the script that `line` was counted in, if that may not be the latest. */
    revision?: string | null;
    seconds?: number | null;
  }) & {
    text: string;
    /** Besides those whom the text names with an `@`. */
    mentions?: string[];
  }) => Comments.OneThread;
  "comments.reply": (params: {
    episode: string;
    thread: string;
  } & {
    text: string;
    /** Besides those whom the text names with an `@`. */
    mentions?: string[];
  }) => Comments.OneThread;
  "comments.resolve": (params: {
    episode: string;
    thread: string;
    /** False opens it again. */
    resolved?: boolean | null;
  }) => Comments.OneThread;
  "comments.delete": (params: {
    episode: string;
    comment: string;
  }) => Jsonrpc.Nothing;
  "previews.get": (params: {
    kind: Previews.Kind;
    target?: string | null;
    frame?: number | null;
    /** A JPEG, and half the size if it is of a frame or a set. */
    small?: boolean;
  }) => Previews.Preview;
  "playback.plan": (params: {
    episode: string;
    /** In place of the saved script. */
    text?: string | null;
    /** The keys of scenes that need not be sent again. */
    have?: string[];
  }) => Plan.Plan;
  "playback.frames": (params: {
    shot: string;
    width: number;
    /** The stream's first frame, and this block's. */
    start: number;
    from: number;
    count: number;
    /** The keys of parts that need not be sent again. */
    have?: string[];
  }) => Showing.Frames;
  "playback.sound": (params: {
    sound: string;
    piece?: number;
  }) => Showing.Piece;
  "playback.waves": (params: {
    sounds: string[];
  }) => Showing.Waves;
  "playback.thumbnail": (params: {
    shot: string;
  }) => Showing.Content;
  "playback.still": (params: {
    shot: string;
    frame: number;
  }) => Showing.Still;
  "playback.draft": (params: {
    episode: string;
    text?: string | null;
    /** The lines of the speeches' cues. */
    lines: number[];
  }) => Jsonrpc.Nothing;
  "playback.voice": (params: {
    episode: string;
    /** Where in the saved script to begin. */
    line?: number;
  }) => Job.Voiced;
  "timeline.edit": (params: {
    episode: string;
    /** The script in which the edits' lines were counted, if it is not the saved one. */
    text?: string | null;
    edits: ({
      at:
        | { "line": number }
        | { "anchor": {
            /** Who speaks. Empty for a heading or a line of action. */
            character?: string;
            /** Its first words. Case and punctuation do not count. */
            says?: string;
            /** How many earlier matches to pass over. */
            skip?: number;
            /** The first words of the passage that it comes after, and of the one that it comes before. */
            after?: string | null;
            before?: string | null;
          } };
      set:
        | { "shot": {
            part?: number | null;
            framing?: Model.Framing | null;
            on: string[];
          } }
        | { "mood": Model.Mood | null }
        | { "pause": number | null }
        | { "mark": {
            character: string;
            across?: number | null;
          } };
    })[];
  }) => Editing.Edited;
  "timeline.tidy": (params: {
    episode: string;
    text?: string | null;
  }) => Jsonrpc.Nothing;
  "renders.list": (params: Record<string, never>) => Renders.Renders;
  "renders.start": (params: {
    episode: string;
    quality?: Render.Quality;
    /** Unless it is false, missing lines in cloud voices are fetched first. */
    fetch?: boolean | null;
    /** One of the person's own computers, to draw it. */
    runner?: string | null;
  }) => Renders.Ticket;
  "renders.cancel": (params: {
    render: string;
  }) => Jsonrpc.Nothing;
  "renders.delete": (params: {
    render: string;
  }) => Jsonrpc.Nothing;
  "chat.send": (params: {
    text: string;
    /** The one that they have in view. */
    episode?: string | null;
  }) => Chat.Begun;
  "chat.read": (params: Record<string, never>) => Chat.Transcript;
  "chat.stop": (params: Record<string, never>) => Jsonrpc.Nothing;
  "chat.clear": (params: Record<string, never>) => Jsonrpc.Nothing;
  "proposals.list": (params: Record<string, never>) => Proposals.Pending;
  "proposals.picture": (params: {
    file: string;
  }) => Proposals.Pictures;
  "proposals.accept": (params: {
    files: string[];
  }) => Jsonrpc.Nothing;
  "proposals.reject": (params: {
    files: string[];
  }) => Jsonrpc.Nothing;
  "assist.write": (params:
    | {
        task: "episode";
        premise: string;
      }
    | {
        task: "continue";
      } & ({
        episode: string;
        before: string;
        selection: string;
        after: string;
        wish?: string | null;
      })
    | {
        task: "punch_up";
      } & ({
        episode: string;
        before: string;
        selection: string;
        after: string;
        wish?: string | null;
      })) => Writing.Written;
  "director.stage": (params: {
    episode: string;
  }) => Directing.Staging;
  "memory.learn": (params: {
    episode: string;
  }) => Learning.Learnt;
  "voices.list": (params: Record<string, never>) => Cloud.Voices;
  "voices.audition": (params: {
    voice: string;
    text: string;
  }) => Cloud.Heard;
  "voices.pending": (params: {
    episode: string;
  }) => Cloud.Amount;
  "voices.speak": (params: {
    episode: string;
  }) => Cloud.Amount;
}

export interface Desk {
  "find_studio": (params: {
    /** Part of the studio's name. */
    name?: string;
  } & ({
    /** nextCursor, from the page before. */
    cursor?: string | null;
    /** How many to a page: 50, or up to 200. */
    limit?: number | null;
  })) => Directory.Directory;
  "list_all_studios": (params: {
    /** nextCursor, from the page before. */
    cursor?: string | null;
    /** How many to a page: 50, or up to 200. */
    limit?: number | null;
  }) => Directory.Directory;
  "list_my_orgs": (params: Record<string, never>) => Directory.Orgs;
  "check_availability": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** The day in the studio's time zone, as YYYY-MM-DD. */
    date: string;
  }) => Availability.Availability;
  "request_booking": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** The day wanted, as YYYY-MM-DD. */
    date: string;
    /** The contact's name. */
    name: string;
    /** The contact's email address. */
    email: string;
  } & ({
    /** RFC 3339 with an offset, as a slot has it, or HH:MM by the studio's clock. */
    start?: string | null;
    /** In the same form. Without it, the booking is one slot long, or as long as it was. */
    end?: string | null;
  }) & ({
    /** What the session is for, such as a track's name. */
    title?: string | null;
    /** The contact's telephone number. */
    phone?: string | null;
    /** Anything that the studio should know. */
    notes?: string | null;
    /** For a show's voices: its id, from list_shows. The studio learns only the episode's title and the characters' names. */
    show?: string | null;
    /** With a show, the episode's id. */
    episode?: string | null;
    /** With a show, the characters to record. */
    characters?: string[];
  })) => Changing.Receipt;
  "create_booking": (params: ({
    /** The studio's id, from find_studio. */
    studioId: string;
    /** The day, as YYYY-MM-DD. */
    date: string;
    /** From check_availability. Without it, the first room that is free. */
    roomId?: string | null;
    /** The artist that it is for, from list_my_orgs. */
    artistId?: string | null;
    /** The contact's name, if not the person's own. */
    name?: string | null;
    /** The contact's address, if not the person's own. */
    email?: string | null;
  }) & ({
    /** RFC 3339 with an offset, as a slot has it, or HH:MM by the studio's clock. */
    start?: string | null;
    /** In the same form. Without it, the booking is one slot long, or as long as it was. */
    end?: string | null;
  }) & ({
    /** What the session is for, such as a track's name. */
    title?: string | null;
    /** The contact's telephone number. */
    phone?: string | null;
    /** Anything that the studio should know. */
    notes?: string | null;
    /** For a show's voices: its id, from list_shows. The studio learns only the episode's title and the characters' names. */
    show?: string | null;
    /** With a show, the episode's id. */
    episode?: string | null;
    /** With a show, the characters to record. */
    characters?: string[];
  })) => Changing.Receipt;
  "send_quote": (params: ({
    /** The whole price, in minor units of the studio's currency. Without it, the room's rate. */
    amount?: number | null;
    /** What the price includes. */
    note?: string | null;
  }) & (({
    /** The booking's id. */
    bookingId: string;
    /** Another day, as YYYY-MM-DD. */
    date?: string | null;
    /** For members: another room. */
    roomId?: string | null;
  }) & ({
    /** RFC 3339 with an offset, as a slot has it, or HH:MM by the studio's clock. */
    start?: string | null;
    /** In the same form. Without it, the booking is one slot long, or as long as it was. */
    end?: string | null;
  }))) => Changing.Receipt;
  "approve_booking": (params: ({
    /** The booking's id. */
    bookingId: string;
    /** Another day, as YYYY-MM-DD. */
    date?: string | null;
    /** For members: another room. */
    roomId?: string | null;
  }) & ({
    /** RFC 3339 with an offset, as a slot has it, or HH:MM by the studio's clock. */
    start?: string | null;
    /** In the same form. Without it, the booking is one slot long, or as long as it was. */
    end?: string | null;
  })) => Changing.Receipt;
  "accept_quote": (params: {
    /** The booking's id. */
    bookingId: string;
    /** The price that the person agreed to. If the quote has changed since, it is not accepted. */
    amount?: number | null;
  }) => Changing.Receipt;
  "decline_booking": (params: {
    /** The booking's id. */
    bookingId: string;
    /** Told to the other side. */
    reason?: string | null;
  }) => Changing.Receipt;
  "cancel_booking": (params: {
    /** The booking's id. */
    bookingId: string;
    /** Told to the other side. */
    reason?: string | null;
  }) => Changing.Receipt;
  "reschedule_booking": (params: ({
    /** The booking's id. */
    bookingId: string;
    /** Another day, as YYYY-MM-DD. */
    date?: string | null;
    /** For members: another room. */
    roomId?: string | null;
  }) & ({
    /** RFC 3339 with an offset, as a slot has it, or HH:MM by the studio's clock. */
    start?: string | null;
    /** In the same form. Without it, the booking is one slot long, or as long as it was. */
    end?: string | null;
  })) => Changing.Receipt;
  "complete_booking": (params: {
    /** The booking's id. */
    bookingId: string;
  }) => Changing.Receipt;
  "list_my_bookings": (params: ({
    /** The first day, as YYYY-MM-DD. Today, unless given. */
    from?: string | null;
    /** The last day: 90 days on, unless given, and at most a year after the first. */
    to?: string | null;
    /** Only those with this status. */
    status?: Booking.Status | null;
  }) & ({
    /** nextCursor, from the page before. */
    cursor?: string | null;
    /** How many to a page: 50, or up to 200. */
    limit?: number | null;
  })) => {
    bookings: Views.OwnBooking[];
    nextCursor?: string | null;
  };
  "list_my_sessions": (params: ({
    /** The first day, as YYYY-MM-DD. Today, unless given. */
    from?: string | null;
    /** The last day: 90 days on, unless given, and at most a year after the first. */
    to?: string | null;
    /** Only those with this status. */
    status?: Booking.Status | null;
  }) & ({
    /** nextCursor, from the page before. */
    cursor?: string | null;
    /** How many to a page: 50, or up to 200. */
    limit?: number | null;
  })) => Lists.Sessions;
  "list_studio_bookings": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
  } & (({
    /** The first day, as YYYY-MM-DD. Today, unless given. */
    from?: string | null;
    /** The last day: 90 days on, unless given, and at most a year after the first. */
    to?: string | null;
    /** Only those with this status. */
    status?: Booking.Status | null;
  }) & ({
    /** nextCursor, from the page before. */
    cursor?: string | null;
    /** How many to a page: 50, or up to 200. */
    limit?: number | null;
  }))) => {
    bookings: Views.StudioBooking[];
    nextCursor?: string | null;
  };
  "get_summary_feed": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
  } & ({
    /** nextCursor, from the page before. */
    cursor?: string | null;
    /** How many to a page: 50, or up to 200. */
    limit?: number | null;
  })) => Lists.Summary;
  "get_session": (params: {
    /** The session's id, which is its booking's. */
    sessionId: string;
  }) => Sessions.Seen;
  "list_participants": (params: {
    /** The session's id, which is its booking's. */
    sessionId: string;
  }) => Sessions.Participants;
  "invite_participant": (params: {
    /** The session's id, which is its booking's. */
    sessionId: string;
    /** Their email address. They need no account. */
    email: string;
    /** Their name, as credits should have it. */
    name: string;
    /** Such as guitarist or engineer. */
    role?: string | null;
    /** Which of the booking's characters they play. Only whoever booked for the show can say. */
    characters?: string[];
  }) => Sessions.Reachable;
  "remove_participant": (params: {
    /** The session's id, which is its booking's. */
    sessionId: string;
    /** From list_participants. */
    participantId: string;
  }) => Tools.Done;
  "list_check_ins": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
  }) => Sessions.Door;
  "check_in": (params: {
    /** The session's id, which is its booking's. */
    sessionId: string;
    /** For staff and the kiosk: who has arrived. Without it, the person themselves. */
    participantId?: string | null;
  }) => Sessions.Expected;
  "verify_attendance": (params: {
    /** The session's id, which is its booking's. */
    sessionId: string;
  }) => Sessions.Attendance;
  "record_contribution": (params: {
    /** The session's id, which is its booking's. */
    sessionId: string;
    /** From list_participants. */
    participantId: string;
    /** What they did, such as guitar, lead vocals or mixing. */
    role: string;
    /** The track or piece that they did it on. */
    work: string;
  }) => Credits.Recorded;
  "remove_contribution": (params: {
    /** The session's id, which is its booking's. */
    sessionId: string;
    /** From get_contributions. */
    contributionId: string;
  }) => Tools.Done;
  "get_contributions": (params: ({
    /** Only this session. */
    sessionId?: string | null;
    /** For staff: only this studio. */
    studioId?: string | null;
    /** Only this show, by its id from list_shows. */
    show?: string | null;
    /** With a show, only this episode, by its id. */
    episode?: string | null;
    /** Part of a character's name. */
    character?: string | null;
    /** Part of a track's or an episode's title. */
    work?: string | null;
    /** Part of a role, such as guitar. */
    role?: string | null;
    /** The first day, as YYYY-MM-DD. Five years ago, unless given. */
    from?: string | null;
  }) & ({
    /** nextCursor, from the page before. */
    cursor?: string | null;
    /** How many to a page: 50, or up to 200. */
    limit?: number | null;
  })) => Credits.Contributions;
  "get_studio": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
  }) => Running.Premises;
  "update_studio": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** Its name in the directory. */
    name?: string | null;
    /** A sentence or two for the directory. */
    about?: string | null;
    /** An IANA name, such as Europe/Madrid. */
    timeZone?: string | null;
    /** An ISO 4217 code, such as EUR. Rooms' rates keep their numbers. */
    currency?: string | null;
    /** The whole week. A day in none of them is closed. */
    hours?: {
      days: Studio.Weekday[];
      /** HH:MM. */
      opens: string;
      /** HH:MM. If it is no later than `opens`, it is on the next day. */
      closes: string;
    }[] | null;
    /** How long a slot is: 15 to 720. */
    slotMinutes?: number | null;
    /** The least gap between two sessions in a room: 0 to 240. */
    bufferMinutes?: number | null;
    /** How far ahead anyone but staff must ask: 0 to 2160. */
    noticeHours?: number | null;
  }) => Running.Premises;
  "save_room": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** The room to change. Leave it out for a new one. */
    roomId?: string | null;
    /** The room's name. */
    name?: string | null;
    /** For an hour, in minor units of the studio's currency. */
    rate?: number | null;
    /** A retired room takes no more bookings. */
    retired?: boolean | null;
  }) => Running.Premises;
  "add_closure": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** The first day, as YYYY-MM-DD. */
    from: string;
    /** The last day, if another. */
    to?: string | null;
    /** Only this room. */
    roomId?: string | null;
    /** For staff to read. */
    reason?: string | null;
  }) => Running.Premises;
  "remove_closure": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** From get_studio. */
    closureId: string;
  }) => Running.Premises;
  "set_member": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** The address of the person's account. */
    email: string;
    /** Leave it out to remove them, with their shares and their places in artists. */
    level?: Studio.Level | null;
  }) => Running.Premises;
  "save_artist": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** The artist to change. Leave it out for a new one. */
    artistId?: string | null;
    /** The artist's name. */
    name: string;
    /** All of its members' addresses. With none, the artist is removed. */
    members: string[];
  }) => Running.Premises;
  "grant_share": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** Whose it is. They become a guest if they are no member. */
    email?: string | null;
    /** Or else, which artist's. */
    artistId?: string | null;
    /** Only for this room. */
    roomId?: string | null;
    /** The last day that it can book, as YYYY-MM-DD. */
    until?: string | null;
  }) => Running.Premises;
  "revoke_share": (params: {
    /** The studio's id, from find_studio. */
    studioId: string;
    /** From get_studio. */
    shareId: string;
  }) => Running.Premises;
}

export type Notification = News.News;

export interface Documents {
  cast: {
    name?: string;
    /** Other names that cues call them by. */
    aliases?: string[];
    /** As a script would introduce them: "70, round, bald, glasses". */
    description?: string;
    look?: object;
    voice?: {
      name?: Catalogue.VoiceName;
      /** Semitones up or down; −6 to 6 is honoured. */
      pitch?: number;
      /** 1 is ordinary; 0.5 to 2 is honoured. */
      pace?: number;
      age?: Voice.Age;
      robot?: boolean;
    } | null;
    /** Heard in place of `voice`, in the lines that have been fetched. */
    cloudVoice?: {
      id: string;
      name?: string;
    } | null;
  };
  set: {
    /** The names that scene headings call it by. */
    places: string[];
    /** Without one, the heading still chooses. */
    kind?: string | null;
    colours?: Record<string, string>;
    /** A picture to show in place of the set, as a path from the show's folder. */
    backdrop?: string | null;
  };
  prop: {
    /** What action lines call it. */
    words: string[];
    /** A path from the show's folder. */
    picture: string;
    /** Its longer side in character units; a head is 220 high. */
    size?: number;
    /** Where the hand closes, as fractions of the picture from its left and its top. */
    grip?: [number, number];
  };
  overrides: {
    lines?: ({
      character?: string;
      says: string;
      skip?: number;
      after?: string | null;
      before?: string | null;
      /** Keeps the framing to one of the line's steps, counted from 0. */
      part?: number | null;
      framing?: Model.Framing | null;
      /** Whom the framing shows, if not the speaker. */
      on?: string[];
      mood?: Model.Mood | null;
      /** Seconds of silence before the line. */
      pause?: number | null;
    })[];
    marks?: ({
      scene: string;
      skip?: number;
      after?: string | null;
      before?: string | null;
      character: string;
      /** From 0 at the left of the wide shot to 1 at its right. */
      across: number;
    })[];
    actions?: {
      /** A whole paragraph of action. Case and punctuation do not count. */
      says: string;
      /** What the director reads in its place. */
      acts: string;
    }[];
  };
  memory: {
    facts?: {
      /** A character, a place or an episode. Empty for the show as a whole. */
      about?: string;
      fact: string;
    }[];
  };
}

export interface Routes {
  "POST /api/runner/pair": (sent: {
    code?: string;
    name?: string;
  }) => Rendering.Paired;
  "POST /api/runner/errands": (sent: {
    edition: string;
    slots: number;
  }) => Errand.Errand | null;
  "POST /api/runner/errands/{id}": (sent: "working" | "done" | { "failed": string }) => Reply.Done;
  "PUT /api/runner/errands/{id}": () => Reply.Done;
  "GET /api/me": () => Account.MeJson;
  "POST /api/me/language": (sent: {
    language?: string | null;
  }) => Reply.Done;
  "GET /api/sessions": () => Accounts.Sessions;
  "DELETE /api/sessions/{id}": () => Reply.Done;
  "GET /api/usage": () => Account.UsageJson;
  "GET /api/session": () => Shows.SessionJson;
  "PATCH /api/me": (sent: {
    name: string;
  }) => Account.MeJson;
  "GET /api/claude": () => Keys.Claude;
  "POST /api/claude/key": (sent: {
    key?: string;
    workspace?: string;
  }) => Keys.Claude;
  "DELETE /api/claude/key": () => Keys.Claude;
  "GET /api/voices": () => Keys.Voices;
  "POST /api/voices/key": (sent: {
    key?: string;
    workspace?: string;
  }) => Keys.Voices;
  "DELETE /api/voices/key": () => Keys.Voices;
  "GET /api/mcp": () => Connections.McpJson;
  "POST /api/mcp/tokens": (sent: {
    name?: string;
    /** With none, it works until it is ended. */
    expiresInDays?: number | null;
    readOnly?: boolean;
  }) => Connections.Made;
  "DELETE /api/mcp/connections/{id}": () => Connections.McpJson;
  "POST /api/mcp/plan-chat": (sent: {
    on: boolean;
  }) => Connections.McpJson;
  "GET /api/shows": () => Shows.Shows;
  "POST /api/shows": (sent: {
    demo?: boolean;
  } & ({
    title?: string | null;
    logline?: string | null;
    setting?: string | null;
    style?: string | null;
    start?: Job.Start;
  })) => Shows.OneShow;
  "DELETE /api/shows/{show}": (sent: {
    title?: string | null;
    archived?: boolean | null;
    confirm?: string;
  }) => Shows.Deleted;
  "POST /api/shows/{show}/open": () => Shows.SessionJson;
  "POST /api/shows/{show}/duplicate": (sent: {
    title?: string | null;
    archived?: boolean | null;
    confirm?: string;
  }) => Shows.OneShow;
  "POST /api/shows/{show}/archive": (sent: {
    title?: string | null;
    archived?: boolean | null;
    confirm?: string;
  }) => Shows.OneShow;
  "GET /api/shows/{show}/people": () => Sharing.People;
  "POST /api/shows/{show}/people": (sent: {
    email?: string | string[] | null;
    emails?: string | string[] | null;
    role?: string;
    note?: string | null;
    editorsCanInvite?: boolean | null;
    to?: string;
  }) => Sharing.Sent;
  "PATCH /api/shows/{show}/people/{person}": (sent: {
    email?: string | string[] | null;
    emails?: string | string[] | null;
    role?: string;
    note?: string | null;
    editorsCanInvite?: boolean | null;
    to?: string;
  }) => Sharing.People;
  "DELETE /api/shows/{show}/people/{person}": () => Sharing.People;
  "PATCH /api/shows/{show}/sharing": (sent: {
    email?: string | string[] | null;
    emails?: string | string[] | null;
    role?: string;
    note?: string | null;
    editorsCanInvite?: boolean | null;
    to?: string;
  }) => Sharing.People;
  "POST /api/shows/{show}/leave": () => Reply.Done;
  "GET /api/shows/{show}/invitations": () => Sharing.Invitations;
  "POST /api/shows/{show}/invitations": (sent: {
    email?: string | string[] | null;
    emails?: string | string[] | null;
    role?: string;
    note?: string | null;
    editorsCanInvite?: boolean | null;
    to?: string;
  }) => Sharing.Sent;
  "POST /api/shows/{show}/invitations/{id}/resend": () => Sharing.OneInvitation;
  "DELETE /api/shows/{show}/invitations/{id}": () => Reply.Done;
  "GET /api/invitations": () => Sharing.Invitations;
  "POST /api/invitations/{id}/accept": () => Shows.OneShow;
  "POST /api/invitations/{id}/decline": () => Reply.Done;
  "GET /api/shows/{show}/requests": () => Sharing.AccessRequests;
  "POST /api/shows/{show}/requests": (sent: {
    email?: string | string[] | null;
    emails?: string | string[] | null;
    role?: string;
    note?: string | null;
    editorsCanInvite?: boolean | null;
    to?: string;
  }) => Sharing.Made;
  "POST /api/shows/{show}/requests/{id}/approve": (sent: {
    email?: string | string[] | null;
    emails?: string | string[] | null;
    role?: string;
    note?: string | null;
    editorsCanInvite?: boolean | null;
    to?: string;
  }) => Reply.Done;
  "POST /api/shows/{show}/requests/{id}/decline": () => Reply.Done;
  "GET /api/shows/{show}/transfer": () => Sharing.OneOffer;
  "POST /api/shows/{show}/transfer": (sent: {
    email?: string | string[] | null;
    emails?: string | string[] | null;
    role?: string;
    note?: string | null;
    editorsCanInvite?: boolean | null;
    to?: string;
  }) => Sharing.OneOffer;
  "DELETE /api/shows/{show}/transfer": () => Reply.Done;
  "POST /api/shows/{show}/transfer/accept": () => Shows.OneShow;
  "POST /api/shows/{show}/transfer/decline": () => Reply.Done;
  "GET /api/renders/estimate": (sent: {
    show: string;
    episode: string;
    quality: Render.Quality;
    frames: number;
  }) => Rendering.OneEstimate;
  "GET /api/runners": () => Rendering.Runners;
  "POST /api/runners": () => Rendering.PairingCode;
  "DELETE /api/runners/{id}": () => Reply.Done;
  "GET /api/notifications": (sent: {
    unread?: string;
    limit?: string;
    before?: string;
  }) => Notifications.Notifications;
  "POST /api/notifications/read": (sent: {
    ids?: number[] | null;
    all?: boolean;
  }) => Notifications.Unread;
  "GET /api/notifications/prefs": () => Notifications.Prefs;
  "PATCH /api/notifications/prefs": (sent: {
    prefs: Record<string, unknown>;
  }) => Notifications.Prefs;
}

export declare namespace Account {
  export type MeJson = {
    user: Account.UserJson;
    announcement?: Accounts.Banner | null;
  };
  export type UsageJson = {
    usage: Quota.Usage;
  };
  export type UserJson = {
    id: string;
    email: string;
    name: string;
    role: Accounts.AccountRole;
    owner?: boolean;
    language?: Names.Language;
  };
}

export declare namespace Accounts {
  export type AccountRole = "member" | "admin";
  export type Banner = {
    /** Changes with the level and the text. */
    id: string;
    level: Settings.Level;
    text: string;
  };
  export type ListedSession = {
    id: string;
    kind: Accounts.SessionKind;
    name: string;
    ip?: string | null;
    createdAt: string;
    lastUsedAt?: string | null;
    expiresAt?: string | null;
    current: boolean;
  };
  export type SessionKind = "browser" | "studio" | "token" | "oauth";
  export type Sessions = {
    sessions: Accounts.ListedSession[];
  };
}

export declare namespace Anchor {
  export type Anchor = {
    /** From 1. */
    number: number;
    quote: string;
    /** The line has been deleted, and `number` is about where it was. */
    lost: boolean;
  };
}

export declare namespace Availability {
  export type Availability = {
    date: string;
    timeZone: string;
  } & Availability.Tier;
  export type RoomSlot = {
    roomId: string;
    room: string;
    /** For an hour. */
    rate: Money.Money;
  } & Availability.Slot;
  export type Slot = {
    start: string;
    end: string;
    status: Availability.SlotStatus;
  };
  export type SlotStatus = "available" | "booked";
  export type Tier =
    | {
        slots: Availability.Slot[];
      }
    | {
        slots: Availability.RoomSlot[];
      }
    | {
        slots: Availability.RoomSlot[];
        bookings: Views.StudioBooking[];
      };
}

export declare namespace Booking {
  export type Contact = {
    name: string;
    email: string;
    phone?: string | null;
  };
  export type Status = "setup" | "quoted" | "booked" | "completed" | "declined" | "cancelled";
  export type UserType = "ordinary" | "global-admin" | "read-only" | "kiosk";
  /** On whose word someone was there. */
  export type Witness = "self" | "staff" | "kiosk";
}

export declare namespace Call {
  /** What the feed tells of. */
  export type Happening =
    | "requested"
    | "quoted"
    | "booked"
    | "declined"
    | "cancelled"
    | "moved"
    | "completed"
    | "invited"
    | "uninvited"
    | "checked_in"
    | "credited"
    | "uncredited"
    | "changed";
}

export declare namespace Catalogue {
  export type VoiceName =
    | "amber"
    | "coral"
    | "hazel"
    | "iris"
    | "jade"
    | "olive"
    | "pearl"
    | "ruby"
    | "alder"
    | "birch"
    | "cedar"
    | "flint"
    | "oak"
    | "reed"
    | "rowan"
    | "slate";
}

export declare namespace Changing {
  export type Receipt = {
    message: string;
  } & Views.OwnBooking;
}

export declare namespace Chat {
  export type Begun = {
    turn: string;
  };
  export type Entry =
    | {
        kind: "you";
        text: string;
      }
    | {
        kind: "claude";
        text: string;
      }
    | {
        kind: "tool";
        tool: string;
        subject: string;
        failed: boolean;
      }
    | {
        kind: "failure";
        code: string;
        message: string;
      }
    | {
        kind: "stopped";
      };
  export type Event = {
    turn: string;
  } & Chat.State;
  export type State =
    | {
        state: "started";
        text: string;
      }
    | {
        state: "text";
        text: string;
      }
    | {
        state: "tool";
        tool: string;
        subject: string;
        failed: boolean;
      }
    | {
        state: "done";
        usd: number;
        stopped: boolean;
      }
    | {
        state: "failed";
        code: string;
        message: string;
      };
  export type Transcript = {
    entries: Chat.Entry[];
    turn: string | null;
  };
}

export declare namespace Check {
  export type Check = {
    title: string | null;
    scenes: string[];
    lines: Check.CheckedLine[];
    places: Check.CheckedPlace[];
    beats: Check.CheckedBeat[];
    problems: Model.Problem[];
    /** The running time, estimated from the text. */
    seconds: number;
  };
  export type CheckedBeat = {
    line: number;
    who: string;
    does: Model.Verb;
  };
  export type CheckedLine = {
    character: string;
    text: string;
  };
  export type CheckedPlace = {
    set: string;
    time: Place.Time;
    weather: Place.Weather;
  };
}

export declare namespace Cloud {
  export type Amount = {
    lines: number;
    /** What ElevenLabs charges by. */
    characters: number;
  };
  /** A voice in someone's ElevenLabs account. */
  export type CloudVoice = {
    id: string;
    name: string;
  };
  export type Heard = {
    path: string;
  };
  export type Voices = {
    voices: Keys.CloudVoice[];
  };
}

export declare namespace Comments {
  export type OneThread = {
    thread: Threads.Thread;
  };
}

export declare namespace Connections {
  export type BridgeState = {
    online: boolean;
    since?: string | null;
    /** Its version. */
    claudeCode?: string | null;
  };
  export type Connections = {
    connections: Connections.ListedConnection[];
    planChat: boolean;
    bridge: Connections.BridgeState;
  };
  export type ListedConnection = {
    id: string;
    kind: Accounts.SessionKind;
    label: string;
    readOnly: boolean;
    createdAt: string;
    lastUsedAt?: string | null;
    expiresAt?: string | null;
  };
  export type Made = {
    token: string;
    connection: Connections.ListedConnection;
    mcp: Connections.Mcp;
  };
  export type Mcp = {
    url: string;
    command: string;
    bridgeCommand: string;
  } & Connections.Connections;
  export type McpJson = {
    mcp: Connections.Mcp;
  };
}

export declare namespace Credits {
  export type Contribution = {
    contributionId: string;
    performer: string;
    role: string;
    work: string;
    character?: string | null;
    takes?: number | null;
    /** Of the takes, those that are in the episode. */
    heard?: number | null;
    attended: boolean;
    sessionId: string;
    studio: string;
    date: string;
  };
  export type Contributions = {
    contributions: Credits.Contribution[];
    nextCursor?: string | null;
  };
  export type Recorded = {
    contributionId: string;
  };
}

export declare namespace Directing {
  export type Staged = {
    line: number;
    says: string;
    acts: string;
  };
  export type Staging = {
    staged: Directing.Staged[];
    /** Paragraphs that still have a problem. */
    left: number;
    usd: number;
  };
}

export declare namespace Directory {
  export type Directory = {
    studios: Directory.Listing[];
    nextCursor?: string | null;
  };
  /** All that the public learns of a studio. */
  export type Listing = {
    id: string;
    name: string;
    about: string;
    timeZone: string;
    example: boolean;
  };
  export type Org = {
    id: string;
    name: string;
    timeZone: string;
    /** A kiosk has none. */
    level?: Studio.Level | null;
    /** 0 for a guest, 1 for staff, 2 for an owner. */
    prm?: number | null;
    autoBook: boolean;
  };
  export type Orgs = {
    userType: Booking.UserType;
    /** Whether this service has any studio at all. */
    hasStudios: boolean;
    orgs: Directory.Org[];
    artists: Directory.OwnArtist[];
  };
  export type OwnArtist = {
    id: string;
    name: string;
    studioId: string;
  };
}

export declare namespace Document {
  /** A show's own hand prop. */
  export type PropDocument = {
    /** What action lines call it. */
    words: string[];
    /** A path from the show's folder. */
    picture: string;
    /** Its longer side in character units; a head is 220 high. */
    size: number;
    /** Where the hand closes, as fractions of the picture from its left and its top. */
    grip: [number, number];
  };
  /** A show's choice of set for some of its places. */
  export type SetDocument = {
    /** The names that scene headings call it by. */
    places: string[];
    /** Without one, the heading still chooses. */
    kind?: string;
    colours?: Record<string, string>;
    /** A picture to show in place of the set, as a path from the show's folder. */
    backdrop?: string;
  };
}

export declare namespace Documents {
  export type Listed = {
    kind: Parts.Kind;
    id: string;
    /** What scripts call it. */
    name: string;
  };
  export type Listing = {
    documents: Documents.Listed[];
  };
  export type Stored = {
    document: unknown;
    /** Null for an episode that has no overrides yet. */
    revision: string | null;
  };
}

export declare namespace Editing {
  export type Edit = {
    at: Editing.Locator;
    set: Editing.Setting;
  };
  export type Edited = {
    /** The edits that take these back. */
    undo: Editing.Edit[];
  };
  export type Locator = { "line": number } | { "anchor": Passages.Anchor };
  /** None hands the choice back to the director. */
  export type Setting =
    | { "shot": {
        part: number | null;
        framing: Model.Framing | null;
        on: string[];
      } }
    | { "mood": Model.Mood | null }
    | { "pause": number | null }
    | { "mark": {
        character: string;
        across: number | null;
      } };
}

export declare namespace Effects {
  export type Effect =
    | "door"
    | "knock"
    | "steps"
    | "step"
    | "phone"
    | "bell"
    | "doorbell"
    | "cup"
    | "thud"
    | "crash"
    | "thunder"
    | "sting";
}

export declare namespace Episodes {
  export type Episode = {
    episode: string;
  };
  export type Status = {
    id: string;
    title: string;
    seconds: number;
    problems: number;
  };
  export type Statuses = {
    episodes: Episodes.Status[];
  };
  export type Text = {
    text: string;
    revision: string | null;
  };
}

export declare namespace Errand {
  export type Errand = {
    id: string;
    /** Errands of one render may share a sandbox. */
    render: string;
  };
}

export declare namespace Export {
  export type Format = "fountain" | "fdx" | "pdf" | "storyboard";
}

export declare namespace Face {
  export type Expression =
    | "neutral"
    | "happy"
    | "laugh"
    | "sad"
    | "angry"
    | "surprised"
    | "worried"
    | "sceptical"
    | "smug"
    | "tired";
  /** The nine lip-sync shapes. */
  export type Mouth = "A" | "B" | "C" | "D" | "E" | "F" | "G" | "H" | "X";
}

export declare namespace History {
  export type Changes = {
    files: History.FileChange[];
  };
  export type Commit = {
    commit: string;
    /** Only the name: addresses are not for everyone in a show to see. */
    author: string;
    at: string;
    message: string;
    files: History.FileChange[];
  };
  export type FileChange = {
    file: string;
    change: string;
    /** Unified hunks. Absent for a picture, and past the limits. */
    patch?: string;
  };
  export type Page = {
    commits: History.Commit[];
    next: string | null;
  };
  export type Restored = {
    files: string[];
  };
  export type Text = {
    text: string;
  };
}

export declare namespace House {
  /** Where in Studio someone is. The words are Studio's own. */
  export type Place = {
    section: string;
    target?: string;
    line?: number;
  };
  export type Present = {
    id: string;
    name: string;
    role: Show.Role;
    sockets: number;
    places: House.Place[];
  };
}

export declare namespace Job {
  export type Start = "blank" | "kit" | "demo";
  export type Voiced = {
    spoken: number;
    /** Those that the turn had no time for. */
    left: number;
    /** Whether any of the lines has a natural voice now. */
    natural: boolean;
  };
}

export declare namespace Jsonrpc {
  /** The params or result of a method that has none. */
  export type Nothing = Record<string, never>;
}

export declare namespace Keys {
  export type Claude = {
    claude: Keys.Spending;
  };
  export type CloudVoice = {
    id: string;
    name: string;
    description: string;
  };
  export type Connection = {
    available: boolean;
    connected: boolean;
    key?: string | null;
    connectedAt?: string | null;
    problem?: string | null;
  };
  export type Spending = ({
    spentThisMonth: number;
    monthlyCap?: number | null;
  }) & Keys.Connection;
  export type Voices = {
    voices: Keys.Connection;
  };
}

export declare namespace Learning {
  export type Learnt = {
    facts: Memory.Fact[];
    usd: number;
  };
}

export declare namespace Lists {
  export type Event = {
    at: string;
    by: string;
    kind: Call.Happening;
    bookingId?: string | null;
    detail: string;
  };
  export type Sessions = {
    sessions: Views.Session[];
    nextCursor?: string | null;
  };
  export type Summary = {
    requestsWaiting: number;
    quotesWaiting: number;
    sessionsToday: number;
    events: Lists.Event[];
    nextCursor?: string | null;
  };
}

export declare namespace Look {
  /** A character's appearance. Parts are named as in the `art` folder, and whatever a document leaves out takes its default. */
  export type Look = {
    build: string;
    /** Stretches the build's legs and torso. */
    height: number;
    /** A person's face shape, or a robot's or an animal's head. */
    head: string;
    /** Also a robot's metal and an animal's fur. */
    skin: string;
    freckles: boolean;
    wrinkles: boolean;
    eyes: string;
    eyeColour: string;
    eyeSize: number;
    eyeSpacing: number;
    lashes: boolean;
    browWeight: number;
    nose: string;
    mouthWidth: number;
    lipstick: string | null;
    hair: string;
    hairColour: string;
    facialHair: string | null;
    glasses: string | null;
    glassesColour: string;
    earrings: string | null;
    hat: string | null;
    hatColour: string;
    outfit: string;
    neckwear: string | null;
    top: string;
    bottom: string;
    accent: string;
    shoes: string;
  };
}

export declare namespace Memory {
  export type Fact = {
    /** A character, a place or an episode. Empty for the show as a whole. */
    about: string;
    fact: string;
  };
}

export declare namespace Model {
  /** A show's own limits, from its `show.json`. */
  export type Budget = {
    maxUsdPerRequest: number | null;
    maxUsdPerEpisode: number | null;
    maxUsdPerMonth: number | null;
  };
  export type Framing = "wide" | "two" | "medium" | "close";
  export type Mood =
    | "neutral"
    | "happy"
    | "laugh"
    | "sad"
    | "angry"
    | "surprised"
    | "worried"
    | "sceptical"
    | "smug"
    | "tired";
  export type Problem = {
    line: number;
    message: string;
  };
  export type Verb =
    | "enter"
    | "exit"
    | "walk"
    | "run"
    | "sit"
    | "stand"
    | "turn"
    | "look"
    | "point"
    | "wave"
    | "nod"
    | "shake_head"
    | "shrug"
    | "laugh"
    | "cry"
    | "jump"
    | "fall"
    | "take"
    | "give"
    | "put_down"
    | "drink"
    | "hug"
    | "dance"
    | "sleep"
    | "wait"
    | "hold"
    | "react"
    | "lie"
    | "wake"
    | "eat"
    | "read"
    | "sigh"
    | "yawn"
    | "think"
    | "clap"
    | "cheer"
    | "bow"
    | "fold_arms"
    | "hands_on_hips"
    | "facepalm"
    | "reach"
    | "crouch"
    | "help_up"
    | "work"
    | "gesture";
}

export declare namespace Money {
  export type Money = {
    amount: number;
    currency: string;
  };
}

export declare namespace Names {
  /** One that the service's pages and mails are written in. */
  export type Language = "en" | "es";
}

export declare namespace News {
  export type News =
    | { method: "show.changed"; params: Show.Described }
    | { method: "episodes.changed"; params: Episodes.Episode }
    | { method: "documents.changed"; params: Parts.Name }
    | { method: "comments.changed"; params: Episodes.Episode }
    | { method: "takes.changed"; params: Episodes.Episode }
    | { method: "presence.changed"; params: {
        people: House.Present[];
      } }
    | { method: "playback.voiced"; params: Episodes.Episode }
    | { method: "render.event"; params: Renders.Described }
    | { method: "render.deleted"; params: Renders.Ticket }
    | { method: "chat.event"; params: Chat.Event }
    | { method: "assist.event"; params: Writing.More }
    | { method: "proposals.changed"; params: Jsonrpc.Nothing };
}

export declare namespace Notifications {
  export type Kind =
    | "invitation"
    | "invitation_accepted"
    | "access_request"
    | "access_granted"
    | "role_changed"
    | "removed"
    | "show_deleted"
    | "ownership_offer"
    | "ownership_accepted"
    | "comment"
    | "mention"
    | "render_finished";
  /** When a kind of notification is mailed. */
  export type Mode = "immediate" | "daily" | "off";
  export type Notification = {
    id: number;
    kind: Notifications.Kind;
    createdAt: string;
    read: boolean;
    show: Notifications.NotifiedShow;
    by?: Shows.Named | null;
    role?: Show.Role | null;
    previous?: Show.Role | null;
    note?: string | null;
    text?: string | null;
    episode?: string | null;
    /** The id of the invitation, request, comment or render that it is about. */
    subject?: string | null;
  };
  export type Notifications = {
    notifications: Notifications.Notification[];
    unread: number;
  };
  export type NotifiedShow = {
    key: string;
    title: string;
  };
  export type Prefs = {
    prefs: Partial<Record<Notifications.Kind, Notifications.Mode>>;
  };
  export type Unread = {
    unread: number;
  };
}

export declare namespace Outline {
  /** A line of action. */
  export type Beat = {
    line: number;
    text: string;
    start: number;
    seconds: number;
    /** What an override asks for. */
    pause: number | null;
  };
  export type Caption = {
    start: number;
    end: number;
    text: string;
  };
  /** A shot. */
  export type Cut = {
    key: string;
    frame: number;
    frames: number;
    size: Outline.ShotSize;
    /** Those who are in the picture. */
    shows: string[];
    steps: Outline.StepName[];
    /** What an override asks for, and of whom. */
    framing: Model.Framing | null;
    on: string[];
  };
  export type Heard = {
    sound: string;
    start: number;
    seconds: number;
    /** It repeats to fill its time. */
    loops: boolean;
  };
  /** Where someone first stands, from 0 at the left of the wide shot to 1 at its right. */
  export type Mark = {
    character: string;
    across: number;
    /** What an override asks for, which furniture and neighbours may not quite allow. */
    asked: number | null;
  };
  export type Scene = {
    kind: Outline.SceneKind;
    heading: string | null;
    frames: number;
    shots: Outline.Cut[];
    lines: Outline.Spoken[];
    beats: Outline.Beat[];
    marks: Outline.Mark[];
    sounds: Outline.Heard[];
    captions: Outline.Caption[];
  };
  export type SceneKind = "title" | "scene" | "credits";
  export type ShotSize = "close" | "medium" | "two" | "full" | "wide";
  /** As much of a speech as is said in one go. */
  export type Spoken = {
    /** That of the cue. */
    line: number;
    character: string;
    text: string;
    start: number;
    seconds: number;
    voice: Outline.Voicing;
    sound: string | null;
    /** What overrides ask for. */
    mood: Model.Mood | null;
    pause: number | null;
  };
  /** One of the steps that a line of the script is played in. */
  export type StepName = {
    line: number;
    part: number;
  };
  export type Voicing = "none" | "draft" | "natural" | "recorded";
}

export declare namespace Parts {
  export type Kind = "cast" | "set" | "prop" | "overrides" | "memory";
  export type Name = {
    kind: Parts.Kind;
    /** For overrides, the episode's. */
    id: string;
  };
}

export declare namespace Passages {
  export type Anchor = {
    /** Who speaks. Empty for a heading or a line of action. */
    character: string;
    /** Its first words. Case and punctuation do not count. */
    says: string;
    /** How many earlier matches to pass over. */
    skip: number;
    /** The first words of the passage that it comes after, and of the one that it comes before. */
    after: string | null;
    before: string | null;
  };
}

export declare namespace People {
  export type Artist = {
    id: string;
    name: string;
    members: string[];
  };
  export type Listed = {
    id: string;
    name: string;
    role: Show.Role;
  };
  export type Member = {
    email: string;
    level: Studio.Level;
  };
  export type People = {
    members: People.Member[];
    artists: People.Artist[];
    shares: People.Share[];
  };
  export type Share = {
    id: string;
    email?: string | null;
    artistId?: string | null;
    roomId?: string | null;
    until?: string | null;
  };
}

export declare namespace Pictures {
  export type Purpose = "set" | "prop";
  export type Uploaded = {
    /** What a document names it by. Null until the last part. */
    picture: string | null;
  };
}

export declare namespace Place {
  export type Time = "day" | "dusk" | "night" | "dawn";
  export type Weather = "clear" | "rain" | "snow";
}

export declare namespace Plan {
  export type Placed = {
    key: string;
    /** The line of the script that the scene's own lines count from. */
    line: number;
    scene?: Outline.Scene;
  };
  export type Plan = {
    scenes: Plan.Placed[];
    /** How many overrides fit nothing in the script. */
    unused: number;
  };
}

export declare namespace Previews {
  export type Content = { "bytes": string } | { "path": string };
  export type Exported = {
    name: string;
    message?: string;
  } & Previews.Content;
  export type Heard = {
    path: string;
    /** True if the draft voice spoke in place of the natural one. */
    draft: boolean;
  };
  export type Kind = "still" | "lineup" | "sheet" | "set" | "sound";
  export type Preview = {
    path: string;
    message?: string;
  };
}

export declare namespace Proposals {
  export type Listed = {
    file: string;
    kind: Proposals.Subject;
    id: string;
    before: string | null;
    after: string;
  };
  export type Pending = {
    proposals: Proposals.Listed[];
  };
  export type Pictures = {
    before: string | null;
    after: string | null;
  };
  export type Subject = "script" | "cast" | "set" | "prop" | "overrides" | "memory";
}

export declare namespace Quota {
  export type Cap = {
    /** A quota's name, or `claudeUsd`. */
    id: string;
    label: string;
    used: number;
    limit: number;
    text: string;
    full: boolean;
  };
  /** A person's use of each quota that applies to them. */
  export type Usage = {
    free: boolean;
    caps: Quota.Cap[];
  };
}

export declare namespace Recorded {
  /** Something that a listener will notice, though the take can be used. */
  export type Flaw = "clipped" | "noisy";
}

export declare namespace Recordings {
  /** The ids of the studio session that a take was recorded for, and of its performer there. */
  export type Credit = {
    session: string;
    performer: string;
  };
  export type Performer = {
    /** Of their place in that one session. */
    id: string;
    name: string;
  };
  /** A time at a studio, booked for some of the episode's parts. */
  export type StudioSession = {
    id: string;
    studio: string;
    /** In RFC 3339. */
    start: string;
    end: string;
    /** By character. */
    cast: Record<string, Recordings.Performer>;
  };
}

export declare namespace Render {
  export type Chunks = {
    drawn: number;
    reused: number;
  };
  export type Quality = "preview" | "full";
}

export declare namespace Rendering {
  export type Estimate = {
    frames: number;
    width: number;
    height: number;
    quality: Render.Quality;
    here: Rendering.OnService;
    /** The quickest of theirs that is online, or else the newest. */
    runner?: Rendering.OnRunner | null;
    runners: Rendering.RunnerStanding;
  };
  export type ListedRunner = {
    id: string;
    name: string;
    pairedAt: string;
    online: boolean;
  };
  export type OnRunner = {
    id: string;
    name: string;
    online: boolean;
    seconds?: number | null;
    text: string;
  };
  export type OnService = {
    seconds: number;
    waitSec: number;
    ahead: number;
    text: string;
  };
  export type OneEstimate = {
    estimate: Rendering.Estimate;
  };
  export type Paired = {
    /** It opens the runners' routes, and nothing else. */
    token: string;
    /** Whose renders it will draw. */
    email: string;
  };
  export type PairingCode = {
    code: string;
    minutes: number;
  };
  export type RunnerStanding = {
    enabled: boolean;
    paired: boolean;
    /** Where they are listed and paired. */
    route: string;
  };
  export type Runners = {
    enabled: boolean;
    runners: Rendering.ListedRunner[];
  };
}

export declare namespace Renders {
  export type Described = {
    render: string;
    episode: string;
    quality: Render.Quality;
    createdAt: string;
  } & Renders.State;
  export type Renders = {
    renders: Renders.Described[];
  };
  export type State =
    | {
        state: "queued";
        place: number;
      }
    | {
        state: "voicing";
        lines: number;
        total: number;
      }
    | {
        state: "drawing";
        frames: number;
        total: number;
      }
    | {
        state: "done";
        frames: number;
        total: number;
        chunks: Render.Chunks;
        /** Absent once the file has made way for newer ones. */
        path?: string;
        captions?: string;
        message?: string;
      }
    | {
        state: "failed";
        message: string;
      }
    | {
        state: "cancelled";
      };
  export type Ticket = {
    render: string;
  };
}

export declare namespace Reply {
  export type Done = {
    ok: boolean;
  };
}

export declare namespace Rooms {
  export type Room =
    | "quiet"
    | "kitchen"
    | "office"
    | "crowd"
    | "hall"
    | "machine"
    | "car"
    | "street"
    | "birds"
    | "crickets"
    | "waves"
    | "wind"
    | "rain";
}

export declare namespace Running {
  export type Closure = {
    id: string;
    from: string;
    to: string;
    roomId?: string | null;
    reason?: string | null;
  };
  export type ListedRoom = {
    id: string;
    name: string;
    rate: Money.Money;
    retired: boolean;
  };
  export type Premises = ({
    id: string;
    name: string;
    about: string;
    timeZone: string;
    currency: string;
    hours: Studio.Opening[];
    slotMinutes: number;
    bufferMinutes: number;
    noticeHours: number;
    example: boolean;
    yourLevel?: Studio.Level | null;
    rooms: Running.ListedRoom[];
    /** Those that have not ended. */
    closures: Running.Closure[];
  }) & People.People;
}

export declare namespace Sessions {
  export type Attendance = {
    sessionId: string;
    room: string;
    start: string;
    end: string;
    participants: Sessions.Expected[];
  };
  /** For the other participants. */
  export type Colleague = ({
    role?: string | null;
    characters: string[];
    isYou: boolean;
  }) & Sessions.Expected;
  export type Door = {
    sessions: Sessions.Attendance[];
  };
  /** For the door. */
  export type Expected = {
    participantId: string;
    name: string;
    attended: boolean;
    checkedInAt?: string | null;
    checkedInBy?: Booking.Witness | null;
  };
  export type Participants =
    | {
        participants: Sessions.Reachable[];
      }
    | {
        participants: Sessions.Colleague[];
      };
  /** For the customer and staff. */
  export type Reachable = {
    email: string;
  } & Sessions.Colleague;
  export type Seen = Views.StudioBooking | Views.OwnBooking | Views.Session;
}

export declare namespace Settings {
  export type Level = "info" | "warning" | "critical";
}

export declare namespace Sharing {
  export type AccessRequest = {
    id: string;
    person: Show.Person;
    note: string;
    createdAt: string;
  };
  export type AccessRequests = {
    requests: Sharing.AccessRequest[];
  };
  export type Invitation = {
    id: string;
    show: Sharing.ShowCard;
    email: string;
    role: Show.Role;
    note: string;
    by: Shows.Named;
    createdAt: string;
    expiresAt: string;
    state: Sharing.InvitationState;
  };
  export type InvitationState = "pending" | "expired" | "declined" | "accepted" | "revoked";
  export type Invitations = {
    invitations: Sharing.Invitation[];
  };
  export type Made = {
    request: Sharing.AccessRequest;
  };
  export type Member = {
    id: string;
    name: string;
    /** Only for those who manage the show's people. */
    email?: string | null;
    role: Show.Role;
  };
  export type NotSent = {
    email: string;
    status: number;
    error: string;
    message: string;
  };
  export type Offer = {
    to: Shows.Named;
    createdAt: string;
    expiresAt: string;
  };
  export type OneInvitation = {
    invitation: Sharing.Invitation;
  };
  export type OneOffer = {
    offer?: Sharing.Offer | null;
  };
  export type People = {
    people: Sharing.Member[];
    you: Sharing.Rights;
    editorsCanInvite: boolean;
  };
  export type Rights = {
    role: Show.Role;
    /** May change roles, and remove people. */
    manage: boolean;
    /** May invite, and answer requests. */
    invite: boolean;
  };
  export type Sent = {
    invitations: Sharing.Invitation[];
    refused: Sharing.NotSent[];
  };
  /** What someone who is not in a show may be told of it. */
  export type ShowCard = {
    key: string;
    title: string;
    owner: Shows.Named;
  };
}

export declare namespace Show {
  export type Described = {
    id: string;
    title: string;
    logline: string;
    setting: string;
    style: string;
  };
  export type Hello = {
    show: Show.Described;
    you: Show.You;
    /** The methods that this person can use, and `chat` or `cloud-voices` with a key for them, and `plan-chat`. */
    capabilities: string[];
  };
  export type Person = {
    id: string;
    name: string;
    email: string;
  };
  export type Role = "viewer" | "reviewer" | "editor" | "owner";
  export type Stored = {
    show: Show.Described;
    revision: string | null;
    styles: string[];
    budget: Model.Budget;
  };
  export type You = {
    id: string;
    name: string;
    role: Show.Role;
  };
}

export declare namespace Showing {
  export type Content = {
    bytes: string;
  };
  export type Frames = {
    block: string;
    /** The set, and then each picture. */
    parts: Showing.Part[];
  };
  export type Part = {
    key: string;
    bytes?: string;
  };
  export type Piece = {
    bytes: string;
    /** How many the sound has. */
    pieces: number;
  };
  export type Still = {
    path: string;
  };
  export type Waves = {
    /** One for each sound asked for, or null if it is not in the plan. */
    waves: (string | null)[];
  };
}

export declare namespace Shows {
  export type Deleted = {
    deleted: string;
  } & Reply.Done;
  export type ListedShow = {
    id: string;
    title: string;
    open: boolean;
    role: Show.Role;
    owner: Shows.Named;
    archived: boolean;
  };
  /** A person as others see them. */
  export type Named = {
    id: string;
    name: string;
  };
  export type OneShow = {
    show: Shows.ListedShow;
  };
  export type SessionJson = ({
    show?: Shows.ListedShow | null;
    ws: string;
    /** Clients repeat this in their hello. It proves nothing: the cookie or the ticket does. */
    token: string;
    /** The show is a copy of the demo, made just now. */
    first?: boolean;
  }) & Account.MeJson;
  export type Shows = {
    shows: Shows.ListedShow[];
  };
}

export declare namespace Sketch {
  /** All are square but the first, which is three wide to four high. */
  export type Crop = "figure" | "clothes" | "collar" | "head" | "face";
  export type Doing = "standing" | "waving";
}

export declare namespace Stock {
  export type Casting = {
    look: Look.Look;
    voice: Voice.Voice;
  };
  export type Catalogue = {
    /** For each field of a look that names a part, the choices. */
    parts: Record<string, string[]>;
    /** The heads that are not people's. */
    creatures: string[];
    voices: Stock.CatalogueVoice[];
    sets: string[];
    props: string[];
    effects: Effects.Effect[];
    rooms: Rooms.Room[];
    styles: Style.Style[];
  };
  export type CatalogueVoice = {
    name: Catalogue.VoiceName;
    gender: Voice.Gender;
  };
  /** Someone as the cartoon has them, with everything that was left to casting filled in. */
  export type Character = {
    /** Their document's. Null for someone who is only in a script. */
    id: string | null;
    name: string;
    aliases: string[];
    description: string;
    look: Look.Look;
    voice: Voice.Voice;
    cloudVoice: Cloud.CloudVoice | null;
    episodes: string[];
    speeches: number;
    /** The first of their lines that is long enough to judge a voice by. */
    sample: string | null;
  };
  /** Somewhere that scenes happen. */
  export type Location = {
    /** Its document's. Null for a place whose set is left to its heading. */
    id: string | null;
    name: string;
    /** The first that names it. */
    heading: string;
    time: Place.Time;
    set: Document.SetDocument;
    episodes: string[];
    scenes: number;
  };
  /** What may be chosen for a place. */
  export type SetOptions = {
    /** The kind that it is drawn as. */
    kind: string;
    /** What can be repainted in that kind, as it is before any repainting. */
    colours: Record<string, string>;
    /** Those that can show the side, in or out, that the heading asks for. */
    kinds: string[];
  };
}

export declare namespace Studio {
  export type Level = "guest" | "staff" | "owner";
  export type Opening = {
    days: Studio.Weekday[];
    /** HH:MM. */
    opens: string;
    /** HH:MM. If it is no later than `opens`, it is on the next day. */
    closes: string;
  };
  export type Weekday = "mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun";
}

export declare namespace Style {
  export type Style = "storybook" | "comic" | "pastel" | "sepia";
}

export declare namespace Takes {
  export type Booth = {
    /** Every speech that has words, recorded or not. */
    lines: Takes.BoothLine[];
    /** Takes of lines that have since been reworded or cut. */
    strays: Takes.StrayLine[];
    sessions: Recordings.StudioSession[];
  };
  export type BoothLine = {
    line: number;
    character: string;
    text: string;
    scene: string;
    directions: string[];
    mood: Face.Expression;
    takes: Takes.Take[];
  };
  export type Kept = {
    /** Null until the last part. */
    take: Takes.Take | null;
  };
  export type Lips = {
    mouths: Timing.MouthCue[];
  };
  export type StrayLine = {
    character: string;
    text: string;
    takes: Takes.Take[];
  };
  export type Take = {
    take: string;
    number: number;
    seconds: number;
    by: string;
    at: string;
    flaw: Recorded.Flaw | null;
    credit: Recordings.Credit | null;
    picked: boolean;
    path: string;
  };
}

export declare namespace Threads {
  export type Comment = {
    id: string;
    text: string;
    mentions: string[];
  } & Threads.Signature;
  export type Signature = {
    by: Shows.Named;
    at: string;
  };
  /** On a line of the script, or on a moment of the cartoon. */
  export type Thread = {
    /** That of the comment that began it. */
    id: string;
    line?: Anchor.Anchor;
    seconds?: number;
    resolved: Threads.Signature | null;
    comments: Threads.Comment[];
  };
  export type Threads = {
    threads: Threads.Thread[];
  };
}

export declare namespace Timing {
  export type Mouth = "A" | "B" | "C" | "D" | "E" | "F" | "G" | "H" | "X";
  export type MouthCue = {
    at: number;
    mouth: Timing.Mouth;
  };
}

export declare namespace Tools {
  /** The answer of a tool that has nothing to tell. */
  export type Done = {
    ok: boolean;
  };
}

export declare namespace Views {
  /** All that is told of the show. */
  export type Episode = {
    title: string;
    characters: string[];
  };
  /** For its customer. */
  export type OwnBooking = ({
    price?: Money.Money | null;
    quoteNote?: string | null;
    notes?: string | null;
  }) & Views.Session;
  /** For a participant. */
  export type Session = {
    bookingId: string;
    sessionId: string;
    status: Booking.Status;
    studioId: string;
    studio: string;
    timeZone: string;
    date: string;
    start: string;
    end: string;
    /** No time has been asked for or settled, so `start` and `end` are the day's opening hours. */
    anyTime: boolean;
    room?: string | null;
    title?: string | null;
    artist?: string | null;
    episode?: Views.Episode | null;
  };
  /** For staff. */
  export type StudioBooking = ({
    roomId?: string | null;
    contact: Booking.Contact;
  }) & Views.OwnBooking;
}

export declare namespace Voice {
  export type Age = "child" | "adult" | "elderly";
  export type Gender = "female" | "male" | "neutral";
  /** The part of a character's file that says how they sound. */
  export type Voice = {
    name: Catalogue.VoiceName;
    /** Semitones up or down; −6 to 6 is honoured. */
    pitch: number;
    /** 1 is ordinary; 0.5 to 2 is honoured. */
    pace: number;
    age: Voice.Age;
    robot: boolean;
  };
}

export declare namespace World {
  export type Company = {
    characters: Stock.Character[];
  };
  export type Drawn = {
    png: string;
  };
  export type Locations = {
    locations: Stock.Location[];
  };
  export type OwnProps = {
    /** By id. */
    props: Record<string, Document.PropDocument>;
  };
}

export declare namespace Writing {
  export type More = {
    text: string;
  };
  export type Written = {
    text: string;
    /** What the director could not stage, by the text's own lines. */
    problems: Model.Problem[];
    usd: number;
  };
}
