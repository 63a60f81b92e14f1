import type { Installer } from '../../../core/install/jobs/installer.ts';
import type { JobView } from '../../../shared/views.ts';

/** Installs and runs, as the window handles both. A call with another source's id does nothing. */
export interface JobSource extends Pick<
  Installer,
  'replay' | 'write' | 'resize' | 'pause' | 'resume' | 'cancel' | 'cancelAll' | 'idle'
> {
  views(): JobView[];
}

export interface JobListener {
  onChange(): void;
  onOutput(id: string, text: string): void;
}
