import { render } from "preact";
import "../../pages/tokens.css";

render(<h1>Reelwright</h1>, document.body);
