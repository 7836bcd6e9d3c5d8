import { desk } from "../api/http";
import type { Studio } from "../api/messages";
import { Select } from "../ui/fields";
import { toastFailure } from "../ui/Toasts";
import type { StaffProps } from "./desk";
import { longDay } from "./format";
import { Add, Ask, List, named, Remove, Row } from "./parts";
import { words } from "./words";

export function Members(props: StaffProps) {
  const { id: studioId, members, yourLevel } = props.studio;
  const isOwner = yourLevel === "owner";
  const set = (email: string, level?: string) =>
    desk("set_member", { studioId, email, level: level as Studio.Level }).then(props.update);
  const add = (
    <Add
      label={words.addMember}
      questions={{ email: { label: words.email, type: "email" }, level: { label: words.level, options: words.levels } }}
      submit={({ email, level }) => set(email, level)}
    />
  );
  return (
    <>
      <List title={words.members} action={isOwner && add}>
        {members.map(({ email, level }) => (
          <Row key={email} title={email}>
            <Select
              label={words.edit(email)}
              bare
              options={words.levels}
              value={level}
              disabled={!isOwner}
              onChange={(level) => set(email, level).catch(toastFailure)}
            />
            {isOwner && <Remove what={email} remove={() => set(email)} />}
          </Row>
        ))}
      </List>
      <Artists {...props} />
      <Shares {...props} />
    </>
  );
}

function Artists({ studio: { id: studioId, artists, yourLevel }, update }: StaffProps) {
  const isOwner = yourLevel === "owner";
  const form = (artistId?: string, name?: string, members: string[] = []) => ({
    questions: {
      name: { label: words.name, value: name },
      members: { label: words.addresses, value: members.join("\n"), rows: 4 },
    },
    submit: ({ name, members }: Record<"name" | "members", string>) =>
      desk("save_artist", { studioId, artistId, name, members: members.split(/[\s,;]+/).filter(Boolean) }).then(update),
  });
  return (
    <List title={words.artists} action={isOwner && <Add label={words.addArtist} {...form()} />}>
      {artists.map(({ id, name, members }) => (
        <Row key={id} title={name} facts={members}>
          {isOwner && <Ask label={words.edit(name)} face={words.change} {...form(id, name, members)} />}
          {isOwner && <Remove what={name} remove={() => form(id).submit({ name, members: "" })} />}
        </Row>
      ))}
    </List>
  );
}

function Shares({ studio: { id: studioId, shares, members, artists, rooms, yourLevel }, update }: StaffProps) {
  const isOwner = yourLevel === "owner";
  const guests = members.filter(({ level }) => level === "guest").map(({ email }) => ({ id: email, name: email }));
  const holders = named([...guests, ...artists]);
  const add = (
    <Add
      label={words.addShare}
      questions={{
        who: { label: words.who, options: holders },
        roomId: { label: words.room, options: { "": words.everyRoom, ...named(rooms) } },
        until: { label: words.to, type: "date" },
      }}
      submit={({ who, roomId, until }) => {
        const holder = who.includes("@") ? { email: who } : { artistId: who };
        return desk("grant_share", {
          studioId,
          ...holder,
          roomId: roomId || undefined,
          until: until || undefined,
        }).then(update);
      }}
    />
  );
  return (
    <List title={words.shares} action={isOwner && Object.keys(holders).length > 0 && add}>
      {shares.map(({ id, email, artistId, roomId, until }) => {
        const holder = email ?? holders[artistId ?? ""] ?? "";
        return (
          <Row
            key={id}
            title={holder}
            facts={[roomId ? named(rooms)[roomId] : words.everyRoom, until && words.until(longDay(until))]}
          >
            {isOwner && (
              <Remove
                what={`${words.shares}: ${holder}`}
                remove={() => desk("revoke_share", { studioId, shareId: id }).then(update)}
              />
            )}
          </Row>
        );
      })}
    </List>
  );
}
