"""The `openai:` back end against a real server that you have started.

python benchmarks/real_server.py http://127.0.0.1:8080/v1 MODEL
"""

import os
import sys
import tempfile

import pqalib
from pqalib.schemas import closed_object

url, name = sys.argv[1:]
question = "Which organ pumps blood?\nA. The heart\nB. The spleen\nReply with the letter only."
with tempfile.TemporaryDirectory() as os.environ["PQALIB_CACHE"]:
    model = pqalib.load_model(f"openai:{name}", base_url=url, max_tokens=24)
    print("generate:", model.generate("What is asthma?", max_tokens=8, seed=1))
    print("schema:", model.generate(question, closed_object(letter={"enum": ["A", "B"]})))
    print("choose:", model.choose(question, ["A", "B"]))
    print(pqalib.run_mcq(pqalib.load_cases("starter_mcq", limit=2, language="en"), model).status)
