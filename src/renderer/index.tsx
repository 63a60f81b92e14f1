import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { keepFocus } from './keep-focus.ts';
import { mirrorMain } from './state/mirror.ts';
import { ignoreStrayPresses } from './stray-presses.ts';
import './styles/base.css';
import './styles/controls.css';
import './styles/home.css';
import './styles/pages.css';

mirrorMain();
ignoreStrayPresses();
keepFocus();
const root = document.querySelector('#root');
if (root) createRoot(root).render(<App />);
