// The code that ranks. `search.js` loads it as it loads a shard of the index.
import { createEngine } from "./search.js";

Reflect.get(window, "crdbookShard")("engine", createEngine);
