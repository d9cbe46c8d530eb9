"""Speech and sound.

Everything audible goes through one `Playback` queue, which alone decides order and cutting. It takes
speech from a `Renderer` and gives samples to the `Speakers`. A `Bridge` hands text to a screen reader.
Each native library runs in a worker process, the `*_worker` modules, and never in the game's own.
"""
