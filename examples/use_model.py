import json
import subprocess

texts = ["The parcel arrived late"]
command = ["hee", "score", "--json", "--model", "hee-en.model"]
lines = subprocess.run(command, input="\n".join(texts), encoding="utf-8", capture_output=True, check=True).stdout
results = [json.loads(line) for line in lines.split("\n") if line]
print(json.dumps(results[0]))
