"""The yardstick of voices.rs: Kokoro on onnxruntime, used in the plain way.

Reads a JSON list of prompts on each line, and answers with the CPU seconds used so far and the samples just made.
"""

import json
import os
import sys
import time

import numpy
import onnxruntime

folder = sys.argv[1]
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = len(os.sched_getaffinity(0))
# Idle threads would otherwise spin, which would flatter the other side.
options.add_session_config_entry("session.intra_op.allow_spinning", "0")
session = onnxruntime.InferenceSession(f"{folder}/model.onnx", options)


def speak(ids, voice, speed):
    styles = numpy.fromfile(f"{folder}/voices/{voice}.bin", numpy.float32).reshape(-1, 1, 256)
    inputs = {"input_ids": [ids], "style": styles[len(ids) - 2], "speed": numpy.float32([speed])}
    return session.run(None, inputs)[0]


for line in sys.stdin:
    samples = sum(speak(**prompt).size for prompt in json.loads(line))
    print(json.dumps([time.process_time(), samples]), flush=True)
