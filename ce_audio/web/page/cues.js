// The game's short sounds, each from its seat.

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, Promise<AudioBuffer | undefined>>} */
const loaded = new Map();
/** @type {Set<AudioBufferSourceNode>} */
const playing = new Set();
let cuts = 0;

// No browser plays before a gesture, and iOS stops again after a call or a locked screen.
for (const gesture of ["click", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      if (!context && "AudioContext" in window) context = new AudioContext();
      if (context?.state !== "running") context?.resume().catch(() => {});
    },
    { capture: true },
  );
}

/** @param {AudioContext} audio @param {string} name */
function load(audio, name) {
  if (!loaded.has(name)) {
    const buffer = fetch(`sounds/${name}.wav`)
      .then((response) => response.arrayBuffer())
      .then((bytes) => audio.decodeAudioData(bytes))
      .catch(() => void loaded.delete(name));
    loaded.set(name, buffer);
  }
  return loaded.get(name);
}

/**
 * One after another. Gives how long they will take, in milliseconds.
 * @param {string[]} names @param {Sound} sound @param {number} pan
 */
export async function playCues(names, sound, pan = 0) {
  const [audio, cutsBefore] = [context, cuts];
  if (!audio || !sound.cues) return 0;
  const buffers = await Promise.all(names.map((name) => load(audio, name)));
  if (cuts !== cutsBefore || audio.state !== "running") return 0;
  let seconds = 0;
  for (const buffer of buffers) {
    if (!buffer) continue;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source
      .connect(new StereoPannerNode(audio, { pan: sound.stereo ? pan : 0 }))
      .connect(new GainNode(audio, { gain: sound.cues / 100 }))
      .connect(audio.destination);
    source.onended = () => playing.delete(source);
    source.start(audio.currentTime + seconds);
    playing.add(source);
    seconds += buffer.duration;
  }
  return seconds * 1000;
}

export function stopCues() {
  cuts++;
  for (const source of playing) source.stop();
}
