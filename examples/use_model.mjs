import { Hee } from "./dist/hee.js";

const hee = await Hee.load({ model: "hee-en.model" });
console.log(JSON.stringify(await hee.score("The parcel arrived late")));
