import { ChevronLeft } from 'lucide-react';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { goBack, useWords, useStore } from '../state/store.ts';
import { IconButton } from './buttons.tsx';
import { FailureNotice } from './notices.tsx';
import { Toast } from './toast.tsx';

export function PageFrame({
  title,
  footer,
  children,
}: {
  title: string;
  footer?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const t = useWords();
  const failure = useStore((state) => state.failure);
  const heading = useRef<HTMLHeadingElement>(null);
  // So that a screen reader says where the user is, and Tab starts from the top. A field's own effect comes later.
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <div className="page">
      <header className="bar with-back">
        <IconButton icon={ChevronLeft} label={t('window.back')} onClick={goBack} />
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
      </header>
      <FailureNotice failure={failure} />
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, which the keyboard must reach */}
      <main className="content" tabIndex={0}>
        {children}
      </main>
      <Toast />
      {footer && <footer className="bar">{footer}</footer>}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section>
      <h2 className="heading">{title}</h2>
      {children}
    </section>
  );
}
