import { latest } from "../pace";
import type { Player, Position } from "../panels/transport";
import type { Live } from "./live";
import { Requested } from "./requested";

export function livePlayer(live: Live): Player {
  const seek = live.scene.value.attached
    ? null
    : latest((step: number) => live.send("seek", { step }));
  const playing = new Requested<boolean>(live);
  const speed = new Requested<number>(live);
  // A step back may take long, so those that wait go as one.
  let stepsBack = 0;
  const goBack = latest(async () => {
    const answer = live.send("back", { count: stepsBack });
    stepsBack = 0;
    playing.track(false, answer);
    await answer;
  });
  return {
    position: live.frame.map<Position>(({ status }) => status),
    intended: () => ({
      playing: playing.value ?? live.status.playing,
      speed: speed.value ?? live.status.speed,
    }),
    seek,
    restart: () => void live.send("restart", {}),
    setPlaying: (value) => playing.track(value, live.send(value ? "play" : "pause", {})),
    setSpeed: (value) => speed.track(value, live.send("speed", { speed: value })),
    step(direction) {
      if (direction > 0) {
        playing.track(false, live.send("step", { count: 1 }));
        return;
      }
      if (!seek) return;
      ++stepsBack;
      goBack();
    },
  };
}
