import { LogOut, UserPen } from "lucide-preact";
import { useState } from "preact/hooks";
import { rename, signOut } from "../api/http";
import { MAX_NAME_CHARS, type User } from "../api/protocol";
import { useShow } from "../state/show";
import { t } from "../text";
import { initial } from "../text/format";
import { Menu } from "../ui/Menu";
import { Prompt } from "../ui/Prompt";
import { toastFailure } from "../ui/Toasts";

export function AccountMenu({ user }: { user: User }) {
  const { connection } = useShow();
  const [renaming, setRenaming] = useState(false);
  const saveName = async (name: string) => connection.rejoinAs((await rename(name)).user);
  return (
    <>
      <Menu
        label={t.account.label}
        class="avatar"
        face={initial(user.name)}
        heading={
          <>
            <strong class="one-line">{user.name}</strong>
            <span class="one-line soft">{user.email}</span>
          </>
        }
        items={[
          { icon: UserPen, label: t.account.rename, choose: () => setRenaming(true) },
          { icon: LogOut, label: t.account.signOut, choose: () => signOut().catch(toastFailure) },
        ]}
      />
      {renaming && (
        <Prompt
          title={t.account.rename}
          advice={t.account.nameAdvice}
          label={t.account.name}
          start={user.name}
          maxLength={MAX_NAME_CHARS}
          verb={t.common.save}
          submit={saveName}
          onClose={() => setRenaming(false)}
        />
      )}
    </>
  );
}
