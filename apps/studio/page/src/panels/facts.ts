// The parts of an explanation, each as a titled table or nothing.
import { seriesVariable } from "../look/palette";
import type { Claim, Explanation, Plan, Sensed } from "../protocol";
import { type Child, h, styled } from "../ui/dom";
import { number, precise } from "../ui/format";
import { icon } from "../ui/icons";
import { leastShare, nameOfPull, onScreen, strengthOf } from "../view/reasons";
import type { Stage } from "../view/stage";
import { chips } from "./checks";

function facts(title: string, rows: [name: Child, value: Child][]): Child {
  const row = ([name, value]: [Child, Child]) =>
    h("li", {}, h("span", { class: "name" }, name), " ", h("span", { class: "value" }, value));
  return (
    rows.length > 0 &&
    h(
      "section",
      { "aria-label": title },
      h("h3", {}, title),
      h("ul", { class: "facts" }, rows.map(row)),
    )
  );
}

function sensing(sensed: Sensed, stage: Stage): string {
  const { count, target, agent, distance, remembered, hesitates } = sensed;
  const who = agent === null ? "a place" : stage.session.frame.value.nameOf(agent);
  const parts = [
    count !== null && `${number(count)} in range`,
    target && `${remembered ? "remembers " : ""}${who} at ${precise(distance)}`,
    hesitates && "hesitates",
  ];
  return parts.filter(Boolean).join(" · ") || "nothing";
}

function claiming({ target, places, holders, holds }: Claim, stage: Stage): string {
  const nameOf = (agent: number) => stage.session.frame.value.nameOf(agent);
  return [
    `${holds ? "holds a place" : "has no place"} at ${nameOf(target)}`,
    `${holders.length} of ${places} taken`,
    ...holders.map(nameOf),
  ].join(" · ");
}

function planning({ goal, steps, begun, cost, obstacles }: Plan): string {
  if (obstacles.length > 0) return `no plan for ${goal}: ${obstacles.join("; ")}`;
  const marked = steps.map((step, n) => (n + 1 === begun ? `[${step}]` : step));
  return `${marked.join(" → ")} · cost ${number(cost)}`;
}

function pulls({ pulls, species }: Explanation, stage: Stage): [Child, Child][] {
  return pulls.map((pull, n) => {
    const color = seriesVariable(n);
    const rotate = `${onScreen(stage, pull.change).angle()}rad`;
    const strength = strengthOf(pull, species, stage);
    const visibility = strength >= leastShare ? "visible" : "hidden";
    const faint = strength < leastShare && pull.share >= leastShare;
    return [
      [styled(icon("arrow"), { color, rotate, visibility }), nameOfPull(pull)],
      [
        faint
          ? `only ${precise(Math.hypot(...pull.change))}`
          : styled(h("i", { class: "bar" }), { color, "--share": String(strength) }),
        h("b", { class: "share" }, `${Math.round(100 * pull.share)}%`),
      ],
    ];
  });
}

export function factsOf(told: Explanation, stage: Stage): Child {
  const from = (sender: number | null) =>
    sender === null ? "" : `from ${stage.session.frame.value.nameOf(sender)}, `;
  return [
    facts(
      "Senses",
      told.senses.map((sensed) => [sensed.name, sensing(sensed, stage)]),
    ),
    facts(
      "Claims",
      told.claims.map((claim) => [claim.pool, claiming(claim, stage)]),
    ),
    facts(
      "Plans",
      told.plans.map((plan) => [plan.state, planning(plan)]),
    ),
    facts(
      "Routines",
      told.routines.map(({ state, routine }) => [state, routine]),
    ),
    facts("Behaviours", pulls(told, stage)),
    facts(
      "Vars",
      Object.entries(told.vars).map(([name, value]) => [name, h("b", {}, precise(value))]),
    ),

    facts(
      "Networks",
      told.thoughts.map(({ network, inputs, outputs }) => [
        network,
        [chips(inputs), "→ ", chips(outputs)],
      ]),
    ),
    facts(
      "Signals",
      told.signals.map(({ signal, sender, value }) => [
        signal,
        `${from(sender)}value ${precise(value)}`,
      ]),
    ),
    facts(
      "Actions",
      told.actions.map((action) => [action, null]),
    ),
  ];
}
