import { $, copy } from "../dom.js";

$("#copy").addEventListener("click", () => copy($("#address"), $("#copied")));
