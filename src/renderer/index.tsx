import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { ignoreDoubleClicks } from './double-clicks.ts';
import { mirrorMain } from './state/mirror.ts';
import './styles/base.css';
import './styles/controls.css';
import './styles/home.css';
import './styles/pages.css';

mirrorMain();
ignoreDoubleClicks();
const root = document.querySelector('#root');
if (root) createRoot(root).render(<App />);
