import "@fontsource-variable/inter/wght.css";
import "../../pages/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/layers.css";
import { render } from "preact";
import { App } from "./app/App";
import { Connection } from "./state/connection";
import { language } from "./text";

document.documentElement.lang = language;
const connection = new Connection();
render(<App connection={connection} />, document.body);
void connection.keepOpen();
