"""Speech and sound.

Everything audible goes through one `Playback` queue, which alone decides order and cutting. It takes
speech from a `Renderer`, which keeps pyttsx3 in a worker process and caches what it has rendered, and
gives samples to a `Player`. No audio library is imported until it is needed.
"""
