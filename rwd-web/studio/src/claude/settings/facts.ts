export interface Fact {
  about: string;
  fact: string;
}

const isAmong = (facts: Fact[], { about, fact }: Fact) =>
  facts.some((other) => other.about === about && other.fact === fact);

/** `mine`, which was made from `base`, with what others have since added to `theirs` or taken from it. */
export function merged(base: Fact[], mine: Fact[], theirs: Fact[]): Fact[] {
  const kept = mine.filter((fact) => !isAmong(base, fact) || isAmong(theirs, fact));
  return [...kept, ...theirs.filter((fact) => !isAmong(base, fact) && !isAmong(mine, fact))];
}
